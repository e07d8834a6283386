// Hosts, files and content for the tests.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Wayside.Testing
{
    internal static class Support
    {
        public const string Hut = "sdk/samples/hut/hut.b3d";
        public const string Valley = "sdk/samples/railway/Route/valley.csv";

        /// <summary>Of side 2 around the origin, and facing up.</summary>
        public const string Square = "CreateMeshBuilder\nAddVertex, -1, 0, -1\nAddVertex, -1, 0, 1\n" +
            "AddVertex, 1, 0, 1\nAddVertex, 1, 0, -1\nAddFace, 0, 1, 2, 3\n";

        /// <summary>With none of the user's plugins and settings.</summary>
        public static Host MakeHost(HostOptions? options = null)
        {
            options ??= new HostOptions();
            options.UserPlugins = false;
            options.CountContent = true;
            options.Configuration ??= "";
            return new Host(options);
        }

        public static Host MakeHost(MemoryFiles files) => MakeHost(new HostOptions { Files = files });

        public static CallOptions Uncached => new CallOptions { Cache = false };

        public static Request FromText(string name, string text) =>
            new Request(name) { Data = Encoding.UTF8.GetBytes(text) };

        /// <summary>From the keys of a .wayside.json file, with ' for its quotes.</summary>
        public static string Json(string keys) => ("{'format': 1, " + keys + "}").Replace('\'', '"');

        public static T FromJson<T>(string keys) where T : Content
        {
            using Host host = MakeHost();
            return host.Load<T>(FromText("made.wayside.json", Json(keys)));
        }

        /// <summary>From (0, 0) to (10, 10), rising by 1 in 2 along X.</summary>
        public const string Slope = "'type': 'heightfield', 'arrays': {'width': {'scalar': 'u32', 'data': 2}, " +
            "'height': {'scalar': 'u32', 'data': 2}, 'cell_size': {'scalar': 'f64', 'data': [[10, 10]]}, " +
            "'origin': {'scalar': 'f64', 'data': [[0, 0]]}, 'heights': {'scalar': 'f32', 'data': [0, 5, 0, 5]}}";

        /// <summary>An object at x = 0, 1000 and 2000, in /three.wayside.json.</summary>
        public static MemoryFiles ThreeOf(string name, string text) => new MemoryFiles
        {
            ["/" + name] = text,
            ["/three.wayside.json"] = Json(
                "'type': 'world', 'arrays': {'title': 'Three', " +
                "'placed.link': {'scalar': 'u32', 'data': [[0, 0, 0], [0, 1, 7], [0, 2, 0]]}, " +
                "'placed.track': {'scalar': 'f64', 'data': [[0, 0, 0], [50, 40, 60], [0, 0, 0]]}, " +
                "'placed.transform': {'scalar': 'f64', 'data': [[1,0,0, 0,1,0, 0,0,1, 0,0,0], " +
                "[0,0,-1, 0,1,0, 1,0,0, 1000,0,0], [1,0,0, 0,1,0, 0,0,1, 2000,0,0]]}}, " +
                "'children': {'placed': [{'type': 'reference', " +
                "'arrays': {'kind': 'object', 'source': '" + name + "'}}]}"),
        };

        /// <summary>A WAV file of two channels at 8000 Hz, with 16 bits.</summary>
        public static byte[] Wav(params short[] samples)
        {
            using var bytes = new MemoryStream();
            using var writer = new BinaryWriter(bytes);
            writer.Write(Encoding.ASCII.GetBytes("RIFF"));
            writer.Write(36 + 2 * samples.Length);
            writer.Write(Encoding.ASCII.GetBytes("WAVEfmt "));
            foreach (int word in new[] { 16, 1 | 2 << 16, 8000, 32000, 4 | 16 << 16 }) writer.Write(word);
            writer.Write(Encoding.ASCII.GetBytes("data"));
            writer.Write(2 * samples.Length);
            foreach (short sample in samples) writer.Write(sample);
            return bytes.ToArray();
        }

        /// <summary>
        /// Runs on a thread that then ends, since Mono takes whatever is left on a stack for a reference.
        /// </summary>
        public static T Apart<T>(Func<T> work)
        {
            var task = new Task<T>(work);
            var thread = new Thread(task.RunSynchronously);
            thread.Start();
            thread.Join();
            return task.GetAwaiter().GetResult();
        }

        public static void Collect()
        {
            for (int round = 0; round < 3; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
    }

    /// <summary>One folder of files.</summary>
    internal sealed class MemoryFiles : IFileSystem
    {
        public ConcurrentDictionary<string, byte[]> All { get; } = new ConcurrentDictionary<string, byte[]>();

        /// <summary>Called first, with the method's name and the path.</summary>
        public Action<string, string>? Before { get; set; }

        public string this[string path]
        {
            get => Encoding.UTF8.GetString(All[path]);
            set => All[path] = Encoding.UTF8.GetBytes(value);
        }

        public FileStatus? Status(string path)
        {
            Before?.Invoke(nameof(Status), path);
            if (path is "/" or "/empty") return new FileStatus(version: All.Count, isFolder: true);
            return All.TryGetValue(path, out byte[] bytes) ? new FileStatus(bytes.Length, bytes.GetHashCode()) : null;
        }

        public IEnumerable<string> List(string folder)
        {
            Before?.Invoke(nameof(List), folder);
            return folder == "/" ? All.Keys.Select(path => path[1..]).Append("empty/") : Array.Empty<string>();
        }

        public void Read(string path, long offset, Span<byte> into)
        {
            Before?.Invoke(nameof(Read), path);
            All[path].AsSpan((int)offset, into.Length).CopyTo(into);
        }

        public void Write(string path, ReadOnlySpan<byte> bytes)
        {
            Before?.Invoke(nameof(Write), path);
            All[path] = bytes.ToArray();
        }
    }

    /// <summary>Unlike Progress, it runs on the thread that reports.</summary>
    internal sealed class Watcher : IProgress<ProgressUpdate>
    {
        private readonly Action<ProgressUpdate> see;

        private Watcher(Action<ProgressUpdate> see) => this.see = see;

        public static CallOptions Calling(Action<ProgressUpdate> see) =>
            new CallOptions { Progress = new Watcher(see), Cache = false };

        public void Report(ProgressUpdate value) => see(value);
    }
}
