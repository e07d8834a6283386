// The code of docs/csharp.md. It is outside the namespace Wayside, as an embedder's code is.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Wayside;
using Wayside.Testing;

namespace Manual
{
    internal static class ManualTests
    {
        public static void FirstProgram()
        {
            var console = Console.Out;
            using var printed = new System.IO.StringWriter();
            Console.SetOut(printed);
            try
            {
                using var host = new Host();
                using var hut = host.Load<Wayside.Object>("sdk/samples/hut/hut.b3d");
                foreach (Diagnostic problem in hut.Diagnostics) Console.WriteLine(problem);
                Console.WriteLine($"{hut.Mesh?.Triangles.Count} triangles, by {hut.Report?.Plugin}");

                Check.Has(printed.ToString(), $"{host.Describe(Support.Hut)["triangles"]} triangles, by ");
            }
            finally
            {
                Console.SetOut(console);
            }
        }

        public static async Task Requests()
        {
            using Host host = Support.MakeHost();
            var shown = new TaskCompletionSource<double>();
            void ShowBar(double fraction) => shown.TrySetResult(fraction);
            using var quit = new CancellationTokenSource();

            var request = new Request("terrain") { Parameters = { ["seed"] = 7, ["cell_size"] = new[] { 30, 30 } } };
            var options = new CallOptions { Progress = new Progress<ProgressUpdate>(now => ShowBar(now.Fraction)) };
            using Heightfield hills = await host.GenerateAsync<Heightfield>(request, options, quit.Token);
            using GroundPoints ground = hills.GroundAt(new[] { new Vec2d(30, 0), new Vec2d(45, 70) });

            Check.Near(ground.Positions[0].Y, hills.Heights[1]);
            Check.That(await shown.Task <= 1);
        }

        public static void Errors()
        {
            using Host host = Support.MakeHost();
            var shown = new List<Diagnostic>();
            void Show(Diagnostic problem) => shown.Add(problem);

            try
            {
                using World world = host.Load<World>("no-such-route.csv");
            }
            catch (WaysideException error) when (error.Status == Status.NotFound)
            {
                foreach (Diagnostic problem in error.Diagnostics) Show(problem);
            }

            Check.Has(shown.Single().ToString(), "no-such-route.csv");
        }

        public static void Arrays()
        {
            using Host host = Support.MakeHost();
            int uploaded = 0;
            void Upload(ReadOnlySpan<byte> bytes) => uploaded = bytes.Length;

            using var hut = host.Load<Wayside.Object>("sdk/samples/hut/hut.b3d");
            ArrayView<Vector3> positions = hut.Mesh!.Positions;
            float top = positions.Max(position => position.Y);
            Upload(MemoryMarshal.AsBytes(positions.Span));

            Check.That(top >= 3.1f, "the gable is 3.1 m high");
            Check.Equal(uploaded, 12 * positions.Count);
        }

        public static void Animating()
        {
            using Host host = Support.MakeHost();
            var drawn = new List<Transform>();
            void Draw(Wayside.Object _, Transform pose) => drawn.Add(pose);
            (double seconds, double clock) = (0.1, 15);

            using var crossing = host.Load<Wayside.Object>("sdk/samples/crossing/crossing.animated");
            using var animator = new Animator(host, crossing);

            // Each frame:
            double[] values = animator.Variables.Select(name => name == "time" ? clock : 0).ToArray();
            using Poses poses = animator.Update(seconds, values);
            for (int i = 0; i < poses.Objects.Count; i++)
            {
                Draw(animator.Objects[(int)poses.Objects[i]], poses.Transforms[i]);
            }

            Check.Near(drawn.Min(pose => pose.X.X), Math.Cos(1.4));
        }
    }
}
