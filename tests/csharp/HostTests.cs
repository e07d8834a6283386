// Requests, their reports and their errors.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class HostTests
    {
        public static void AReportHasThePluginDiagnosticsDependenciesAndTrace()
        {
            using Host host = MakeHost(new MemoryFiles { ["/Hütte.csv"] = Square + "AddFace, 0, 1, 9\n" });
            using Object loaded = host.Load<Object>("HÜTTE.csv", new CallOptions { Trace = true });
            Report report = loaded.Report!;
            Are(new[] { report.Name, report.Source, report.Fault }, "HÜTTE.csv", "/Hütte.csv", "");
            Are(report.Dependencies, "/Hütte.csv");
            Diagnostic problem = loaded.Diagnostics.Single();
            Equal((problem.File, problem.Line, problem.Severity), ("/Hütte.csv", 7, Severity.Error));
            Equal((problem.Plugin, problem.Offset), ("bve-object", null));
            Equal(problem.ToString(), $"/Hütte.csv:7: error: {problem.Message}");
            Has(report.Trace!.Request, "csv");
            TraceStep step = report.Trace.Steps.Single(each => each.Verdict == "answered");
            Equal((step.Plugin, step.Kind), (report.Plugin, "object"));
            That(step.Seconds > 0 && step.Seconds <= report.Trace.Seconds);
            That(host.Load<Object>("Hütte.csv").Report!.Trace == null);
        }

        public static void AFailureCarriesItsStatusReasonAndReport()
        {
            using Host host = MakeHost();
            Fails(Status.NotFound, "nowhere.csv", () => host.Load<Object>("nowhere.csv"));
            WaysideException error = Fails(Status.Failed, "bad.wayside.json:3: error", () =>
                host.Load<Texture>(FromText("bad.wayside.json", "{\n\"format\": 1, \"type\": \"texture\",\n]")));
            Equal((error.Reason.Line, error.Report!.Name), (3, "bad.wayside.json"));
            Equal(error.Diagnostics[^1], error.Reason);
            Fails(Status.Invalid, "'heightfield', where World is needed", () => host.Generate<World>("terrain"));
            Fails(Status.Invalid, "nobody", () => host.Load<Object>(new Request(Hut) { Plugin = "nobody" }));
        }

        public static void AWrongArgumentIsNamed()
        {
            using Host host = MakeHost();
            Equal(Throws<ArgumentNullException>(() => host.Load<Object>((Request)null!)).ParamName, "request");
            Equal(Throws<ArgumentNullException>(() => host.Traverse(null!)).ParamName, "content");
            Equal(Throws<ArgumentNullException>(() => host.Save(null!, "a.glb")).ParamName, "content");
            Equal(Throws<ArgumentOutOfRangeException>(() => host.Read(Hut, -1)).ParamName, "offset");
            object[] values = { DateTime.MinValue, new[] { new int[1], new int[2] }, new[] { true } };
            foreach (object wrong in values)
            {
                var request = new Request("terrain") { Parameters = { ["hills"] = wrong } };
                Has(Throws<ArgumentException>(() => host.Generate<Content>(request)).Message, "'hills'");
            }
            Throws<WaysideException>(() => MakeHost(new HostOptions { Configuration = "[limits" }));
        }

        public static void ParametersOfEachShapeReachThePlugin()
        {
            using Host host = MakeHost();
            var request = new Request("terrain")
            {
                Parameters =
                {
                    ["width"] = 9, ["height"] = 5L, ["cell_size"] = new[] { 2, 3 }, ["sea_level"] = 1.5f,
                    ["seed"] = null, ["flats"] = new double[,] { { 0, 0, 16, 12, 500, 42 } },
                },
            };
            using Heightfield field = host.Generate<Heightfield>(request);
            Equal((field.Width, field.Height, field.CellSize, field.SeaLevel), (9, 5, new Vec2d(2, 3), 1.5));
            That(field.Heights.All(height => height == 42));
            request.Parameters["flats"] = new List<int[]> { new[] { 0, 0, 16, 12, 500, 42 } };
            Equal(host.Generate<Heightfield>(request).Digest(), field.Digest());

            request.Parameters["colour"] = "red";
            Fails(Status.Invalid, "colour", () => host.Generate<Heightfield>(request));
            request.Hints = true;
            Equal(host.Generate<Heightfield>(request).Digest(), field.Digest());
        }

        public static void ItProbesDescribesRegistersAndResolves()
        {
            using Host host = MakeHost();
            Equal(host.Probe(Valley), "bve-route");
            Equal(host.Probe(new Request(Hut) { Kind = "sound" }), null);
            IReadOnlyDictionary<string, object> facts = host.Describe(new Request("a.wav") { Data = Wav(1, 2, 3, 4) });
            Are(new[] { facts["channels"], facts["rate"], facts["frames"] }, 2L, 8000L, 2L);
            using Reference reference = host.RegisterContent(new Request(Hut) { Kind = "object" });
            Equal((reference.Kind, reference.Source, reference.Content), ("object", Path.GetFullPath(Hut), null));
            Equal(host.Resolve<Object>(reference).Digest(), host.Load<Content>(Hut).Digest());
        }

        public static void ItSeesFilesAsPluginsDo()
        {
            using Host host = MakeHost(new MemoryFiles { ["/A.txt"] = "first" });
            Equal(host.Find("a.TXT"), "/A.txt");
            using Bytes part = host.Read("a.txt", 1, 3);
            Equal(Encoding.UTF8.GetString(part.Data.Span), "irs");
            Are(host.List("/"), "A.txt", "empty/");
            Are(host.List("/empty"));
        }

        public static async Task AnExportKnowsWhereItsContentCameFrom()
        {
            var files = new MemoryFiles { ["/square.csv"] = Square };
            using Host host = MakeHost(files);
            using Object square = host.Load<Object>("square.csv");
            Equal((await host.SaveAsync(square, "out.glb")).Plugin, "glb");
            Are(files.All["/out.glb"].Take(4), Encoding.ASCII.GetBytes("glTF"));
            Are(host.Encode(square, "out.glb").Data, files.All["/out.glb"]);
            host.Save(square, "out.json");
            Has(files["/out.json"], "square.csv");
        }

        public static void ItCachesUntilAPollFindsAChange()
        {
            var files = new MemoryFiles { ["/a.csv"] = Square };
            using Host host = MakeHost(files);
            int Triangles(CallOptions? options = null) => host.Load<Object>("a.csv", options).Mesh!.Triangles.Count;
            Equal(Triangles(), 2);
            Are(host.PollChanges());
            files["/a.csv"] = Square + Square;
            Equal((Triangles(), Triangles(Uncached)), (2, 4));
            Are(host.PollChanges(), "/a.csv");
            Equal(Triangles(), 4);
        }

        public static void ItListsItsPluginsUnderTheConfigurationInForce()
        {
            using Host host = MakeHost();
            host.Configure("[limits]\ndepth = 9\n[plugins.glb]\npriority = 12\n[plugins.nobody]");
            Equal(host.Limits["depth"], 9L);
            Has(host.Problems.Single().Message, "'nobody'");
            Capability exporter = host.Plugins["glb"].Capabilities.Single();
            Equal((exporter.Role, exporter.Priority, exporter.Extensions.Single()), ("exporter", 12, "glb"));
            PluginInfo terrain = host.Plugins["terrain"];
            Equal((terrain.Enabled, terrain.Isolated, terrain.Capabilities[0].Name), (true, false, "terrain"));
            Has(File.ReadAllText(terrain.Manifest), $"description = \"{terrain.Description}\"");
            Equal(terrain.Parameters["width"]["default"], 257L);
            Are((double[])terrain.Parameters["cell_size"]["default"], 10, 10);
            Equal(Version.Parse(Host.Version).Major, 1);
        }

        public static void OptionsChooseThePluginsAndConfineThem()
        {
            using Host all = MakeHost(new HostOptions { Root = "sdk/samples/hut" });
            Equal(all.Load<Object>(Hut).Type, "object");
            Throws<WaysideException>(() => all.Load<World>(Valley));
            string folder = Path.GetDirectoryName(all.Plugins["terrain"].Manifest);
            using Host one = MakeHost(new HostOptions { BundledPlugins = false, PluginFolders = { folder } });
            Are(one.Plugins.Keys, "terrain");
        }

        public static void ASessionAnswersAfterItsHostHasGone()
        {
            Host host = MakeHost();
            using Heightfield slope = FromJson<Heightfield>(Slope);
            using Session session = host.OpenSession(new Request("tube") { Parameters = { ["terrain"] = slope } });
            host.Dispose();
            using Texture networks = session.Query<Texture>(new Dictionary<string, object?> { ["networks"] = true });
            Equal((networks.Width, networks.Height), (2, 2));
            Fails(Status.Invalid, "nonsense", () =>
                session.Query<Content>(new Dictionary<string, object?> { ["nonsense"] = 1 }));
        }

        public static async Task EachTaskHasTheRequestAsItWasWhenItStarted()
        {
            using Host host = MakeHost();
            var request = new Request("terrain") { Parameters = { ["height"] = 2 } };
            Heightfield[] fields = await Task.WhenAll(Enumerable.Range(2, 20).Select(width =>
            {
                request.Parameters["width"] = width;
                return host.GenerateAsync<Heightfield>(request);
            }));
            Are(fields.Select(field => field.Width), Enumerable.Range(2, 20).ToArray());
            Fails(Status.NotFound, "nowhere", () => host.LoadAsync<Object>("nowhere.csv").GetAwaiter().GetResult());
        }
    }
}
