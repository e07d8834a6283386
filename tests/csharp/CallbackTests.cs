// Progress, cancelling, and the embedder's files, log and executor.
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class CallbackTests
    {
        private static readonly TimeSpan Patience = TimeSpan.FromMinutes(2);

        public static void ProgressRisesAndMayCancel()
        {
            using Host host = MakeHost();
            var seen = new List<ProgressUpdate>();
            host.Generate<Heightfield>("terrain", Watcher.Calling(seen.Add)).Dispose();
            That(seen.Count > 2 && seen.Any(each => each.Stage == "noise" && each.Fraction > 0 && each.Fraction < 1));

            using var source = new CancellationTokenSource();
            CallOptions cancelling = Watcher.Calling(_ => source.Cancel());
            OperationCanceledException error =
                Throws<OperationCanceledException>(() => host.Generate<Content>("terrain", cancelling, source.Token));
            Equal(error.CancellationToken, source.Token);
        }

        public static void ACancelledTokenStopsEvenARequestThatIsCached()
        {
            using Host host = MakeHost();
            host.Load<Object>(Hut).Dispose();
            Throws<OperationCanceledException>(() => host.Load<Object>(Hut, null, new CancellationToken(true)));
        }

        public static void AnotherThreadCancelsATask()
        {
            using var source = new CancellationTokenSource();
            using var reading = new SemaphoreSlim(0);
            using var cancelled = new ManualResetEventSlim();
            MemoryFiles files = ThreeOf("square.csv", Square);
            using Host host = MakeHost(files);
            using World world = host.Load<World>("three.wayside.json");
            files.Before = (_, _) =>
            {
                reading.Release();
                cancelled.Wait(Patience);
            };
            Task<Instances> task = host.TraverseAsync(world, null, source.Token);
            That(reading.Wait(Patience));
            source.Cancel();
            cancelled.Set();
            Throws<OperationCanceledException>(() => task.GetAwaiter().GetResult());
            That(task.IsCanceled);
        }

        public static void WhatProgressThrowsEndsTheRequestAndComesOutOfIt()
        {
            using Host host = MakeHost();
            int calls = 0;
            CallOptions options = Watcher.Calling(_ => throw new FormatException($"call {++calls}"));
            Equal(Throws<FormatException>(() => host.Generate<Heightfield>("terrain", options)).Message, "call 1");
            Equal((calls, host.LiveContent), (1, 0));
        }

        public static void WhatTheFilesThrowFailsTheRequestWithItsText()
        {
            var logged = new List<string>();
            var files = new MemoryFiles { ["/a.csv"] = Square };
            using Host host = MakeHost(new HostOptions { Files = files, Log = (_, message) => logged.Add(message) });
            using Heightfield slope = FromJson<Heightfield>(Slope);
            void Break(string broken) => files.Before = (method, _) =>
            {
                if (method == broken) throw new IOException($"no {method} in the café");
            };

            Break("Read");
            Fails(Status.Failed, "IOException: no Read in the café", () => host.Read("/a.csv"));
            Break("List");
            Fails(Status.Failed, "no List", () => host.List("/empty"));
            Break("Write");
            Fails(Status.Failed, "no Write", () => host.Save(slope, "/a.wayside.json"));
            Break("Status");
            Throws<WaysideException>(() => host.Read("/b.csv"));
            Has(string.Join("\n", logged), "no Status");
        }

        public static void TheLogGetsItsLevelAndMayThrow()
        {
            var logged = new List<(LogLevel Level, string Message)>();
            using Host host = MakeHost(new HostOptions
            {
                LogLevel = LogLevel.Warning,
                Log = (level, message) =>
                {
                    logged.Add((level, message));
                    throw new IOException("the disk is full");
                },
            });
            using Object loaded = host.Load<Object>(FromText("a.csv", Square + "AddFace, 0, 1, 9\n"));
            Are(logged, (LogLevel.Error, loaded.Diagnostics.Single().ToString()));
        }

        public static void TheHostsOwnThreadsCallBackWhileTheCollectorRuns()
        {
            var readers = new ConcurrentBag<int>();
            MemoryFiles files = Textured();
            files.Before = (method, path) =>
            {
                if (method != "Read" || path != "/brick.png") return;
                readers.Add(Environment.CurrentManagedThreadId);
                GC.Collect();
            };
            Equal(StreamOneTexture(new HostOptions { Files = files }).Failed, false);
            That(!readers.IsEmpty && !readers.Contains(Environment.CurrentManagedThreadId));
        }

        public static void AnExecutorRunsTheWork()
        {
            int submitted = 0;
            void Submit(Action work, double priority)
            {
                Interlocked.Increment(ref submitted);
                new Thread(() => work()).Start();
            }
            Equal(StreamOneTexture(new HostOptions { Files = Textured(), Executor = Submit }).Failed, false);
            That(submitted >= 2, "a mesh and a texture are work");
        }

        public static void WorkRunsOnceEvenIfTheExecutorBreaksItsRules()
        {
            var executors = new Action<Action, double>[]
            {
                (_, _) => throw new InvalidOperationException("it is shut down"),
                (work, _) => work(),
                (work, _) => Task.Run(work + work),
            };
            foreach (Action<Action, double> executor in executors)
            {
                Equal(StreamOneTexture(new HostOptions { Files = Textured(), Executor = executor }).Failed, false);
            }
        }

        public static void WaitingForAStreamCanBeCancelledAndWorkMayRunAfterItsHost()
        {
            var late = new ConcurrentQueue<Action>();
            var options = new HostOptions { Files = Textured(), Executor = (work, _) => late.Enqueue(work) };
            using (Host host = MakeHost(options))
            {
                using var stream = new Stream(host, host.Load<Object>("square.csv"));
                That(stream.Update(default).PendingMeshes > 0);
                using var source = new CancellationTokenSource(TimeSpan.FromMilliseconds(20));
                Throws<OperationCanceledException>(() => stream.Wait(source.Token));
            }
            Collect();
            That(!late.IsEmpty);
            foreach (Action work in late) work();
        }

        public static async Task ManyThreadsShareAHostAndItsLogComesOneAtATime()
        {
            int inside = 0, overlaps = 0, messages = 0;
            void Log(LogLevel level, string message)
            {
                if (Interlocked.Increment(ref inside) > 1) Interlocked.Increment(ref overlaps);
                Thread.Sleep(1);
                messages++;
                Interlocked.Decrement(ref inside);
            }
            var files = new MemoryFiles { ["/a.csv"] = Square + "AddFace, 0, 1, 9\n" };
            using Host host = MakeHost(new HostOptions { Files = files, Log = Log, LogLevel = LogLevel.Error });
            Object[] all =
                await Task.WhenAll(Enumerable.Range(0, 40).Select(_ => host.LoadAsync<Object>("a.csv", Uncached)));
            That(all.All(each => each.Mesh!.Triangles.Count == 2));
            Equal((messages, overlaps), (40, 0));
        }

        private static MemoryFiles Textured() => new MemoryFiles
        {
            ["/square.csv"] = Square + "LoadTexture, brick.png\nSetTextureCoordinates, 0, 1, 1\n",
            All = { ["/brick.png"] = File.ReadAllBytes("sdk/samples/hut/brick.png") },
        };

        /// <summary>
        /// The host is disposed before the stream starts its work, which must still reach the callbacks.
        /// </summary>
        private static StreamTexture StreamOneTexture(HostOptions options)
        {
            using Stream stream = Apart(() =>
            {
                using Host host = MakeHost(options);
                return new Stream(host, host.Load<Object>("square.csv"));
            });
            Collect();
            return stream.Complete(default).SelectMany(changes => changes.Textures).Select(each => each.Retain())
                .Single();
        }
    }
}
