// What keeps content and handles alive, and what frees them.
using System;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class LifetimeTests
    {
        private static readonly Vector3 Corner = new Vector3(-1, 0, 1);

        public static void ContentOutlivesAHostThatIsCollected()
        {
            (WeakReference files, Object square) = Apart(() =>
            {
                var own = new MemoryFiles { ["/a.csv"] = Square };
                return (new WeakReference(own, trackResurrection: true), MakeHost(own).Load<Object>("a.csv"));
            });
            Collect();
            That(!files.IsAlive, "the host still has its files");
            Equal(square.Mesh!.Positions[0], Corner);
            Equal(square.Report!.Source, "/a.csv");
        }

        public static void AViewAloneKeepsItsContentUntilItIsCollectedToo()
        {
            using Host host = MakeHost();
            Apart(() =>
            {
                ArrayView<Vector3> positions = Apart(() => LoadSquare(host).Mesh!.Positions);
                Collect();
                That(host.LiveContent > 0);
                Equal((positions[0], positions.ToArray()[0], positions.Reverse().Last()), (Corner, Corner, Corner));
                return 0;
            });
            Collect();
            Equal(host.LiveContent, 0);
        }

        public static void ContentThatHasLentASpanIsNeverCollected()
        {
            using Host host = MakeHost();
            Equal(Apart(() => LoadSquare(host).Mesh!.Positions.Span.ToArray()[0]), Corner);
            Collect();
            That(host.LiveContent > 0);
        }

        public static void DisposingFreesAtOnceEvenAfterASpan()
        {
            using Host host = MakeHost();
            Object square = LoadSquare(host);
            Mesh mesh = square.Mesh!;
            ArrayView<Vector3> positions = mesh.Positions;
            That(positions.Span == square.Mesh!.Positions.Span, "two spans have different addresses, so one is a copy");
            mesh.Dispose();
            Equal(positions[0], Corner);
            square.Dispose();
            square.Dispose();
            Equal(host.LiveContent, 0);
            Throws<ObjectDisposedException>(() => positions[0]);
            Throws<ObjectDisposedException>(() => positions.Span.Length);
            Throws<ObjectDisposedException>(() => mesh.Triangles);
            Throws<ObjectDisposedException>(() => host.Traverse(square));
            Equal(square.Report!.Name, "a.csv");
        }

        public static void ARetainedPartOutlivesItsWhole()
        {
            using Host host = MakeHost();
            Object square = LoadSquare(host);
            long whole = host.LiveContent;
            Mesh mesh = square.Mesh!.Retain();
            square.Dispose();
            That(host.LiveContent > 0 && host.LiveContent < whole);
            Equal(mesh.Positions[0], Corner);
            mesh.Dispose();
            Equal(host.LiveContent, 0);
        }

        public static void EveryHandleIsFreedByDisposingOrElseByTheCollector()
        {
            // Each holds content that another host counts, and lets go of it only when it is destroyed.
            using Host counter = MakeHost();
            var makers = new Func<Host, IDisposable>[]
            {
                host => Using(LoadSquare(counter), square => new Stream(host, square)),
                host => Using(LoadSquare(counter), square => new Animator(host, square)),
                host => Using(LoadSquare(counter), square => Using(host.Traverse(square), all => new Scene(all))),
                host => Using(LoadSlope(counter), slope =>
                    host.OpenSession(new Request("terrain-tiles") { Parameters = { ["content"] = slope } })),
                host => Using(LoadSlope(counter), slope =>
                {
                    Host caching = MakeHost();
                    caching.Generate<World>(new Request("tube") { Parameters = { ["terrain"] = slope } }).Dispose();
                    return caching;
                }),
            };
            foreach (Func<Host, IDisposable> make in makers)
            {
                IDisposable Make()
                {
                    IDisposable made = Using(MakeHost(), make);
                    That(counter.LiveContent > 0, $"{made} holds nothing");
                    return made;
                }
                Make().Dispose();
                Equal(counter.LiveContent, 0);
                Apart(() => Make().ToString());
                Collect();
                Equal(counter.LiveContent, 0);
            }
        }

        public static void ALogThatRefersToItsHostDoesNotKeepIt()
        {
            WeakReference weak = Apart(() =>
            {
                Host? host = null;
                host = MakeHost(new HostOptions { Log = (_, _) => GC.KeepAlive(host) });
                return new WeakReference(host, trackResurrection: true);
            });
            Collect();
            That(!weak.IsAlive);
        }

        public static void ACallKeepsNeitherItsListenerNorAResultThatItRefuses()
        {
            using Host host = MakeHost();
            using var source = new CancellationTokenSource();
            WeakReference listener = Apart(() =>
            {
                CallOptions options = Watcher.Calling(_ => { });
                Throws<WaysideException>(() => host.Generate<World>("terrain", options, source.Token));
                Equal(host.LiveContent, 0);
                return new WeakReference(options.Progress);
            });
            Collect();
            That(!listener.IsAlive);
        }

        public static async Task DisposingAHostLetsARequestUnderWayFinish()
        {
            var files = new MemoryFiles { ["/a.csv"] = Square };
            Host host = MakeHost(files);
            files.Before = (_, _) => host.Dispose();
            using Object square = await host.LoadAsync<Object>("a.csv");
            Equal(square.Mesh!.Positions[0], Corner);
            Throws<ObjectDisposedException>(() => host.Load<Object>("a.csv"));
            Throws<ObjectDisposedException>(() => new Stream(host, square));
        }

        private static Object LoadSquare(Host host) => host.Load<Object>(FromText("a.csv", Square), Uncached);

        private static Heightfield LoadSlope(Host host) =>
            host.Load<Heightfield>(FromText("a.wayside.json", Json(Slope)), Uncached);

        private static TResult Using<T, TResult>(T used, Func<T, TResult> make) where T : IDisposable
        {
            using (used) return make(used);
        }
    }
}
