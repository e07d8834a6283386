using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;
using Wayside.Interop;
using static Wayside.Interop.Arguments;
using static Wayside.Interop.Native;

namespace Wayside
{
    /// <summary>Finds plugins, and serves requests with them. Any number of threads may use one at once.</summary>
    /// <remarks>
    /// A request with no result throws <see cref="WaysideException"/>, or <see cref="OperationCanceledException"/>.
    /// A method that ends in Async runs the one of that name on the thread pool.
    /// </remarks>
    public sealed class Host : IDisposable
    {
        private readonly HostCallbacks callbacks;

        public Host(HostOptions? options = null)
        {
            options ??= new HostOptions();
            using var arguments = new Arguments();
            callbacks = arguments.Own(new HostCallbacks(options));
            NativeHostOptions native = callbacks.ToNative(arguments, arguments.Parameters(options.Settings));
            Record.Check(wayside_host_create(native, out IntPtr made));
            Handle = Adopt(made);
        }

        /// <summary>The library's, such as "1.1.0".</summary>
        public static string Version => Marshal.PtrToStringUTF8(wayside_version());

        /// <summary>By id, whether enabled or not.</summary>
        public IReadOnlyDictionary<string, PluginInfo> Plugins =>
            Record.Take<Content>(wayside_host_info(Handle)).Children<PluginInfo>("plugin")
                .ToDictionary(each => each.Id);

        /// <summary>What was wrong with manifests and the configuration.</summary>
        public IReadOnlyList<Diagnostic> Problems =>
            Record.Read(wayside_host_info(Handle), info => Diagnostic.ListedIn(info, "problem"));

        public IReadOnlyDictionary<string, object> Limits =>
            Record.Read(wayside_host_info(Handle), info => ParameterRecord.Read(info.Child<Content>("limits")!));

        /// <summary>With <see cref="HostOptions.CountContent"/>, how many of its plugins' records are alive.</summary>
        public long LiveContent =>
            Record.Read(wayside_host_info(Handle), info => (long)info.Value<ulong>("live_content"));

        internal Handle Handle { get; }

        /// <summary>
        /// Loads a file or a folder as the kind that <typeparamref name="T"/> reads. Content takes any.
        /// </summary>
        public T Load<T>(Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content =>
            Call.For<T>(options, (arguments, call) =>
                wayside_host_load(Handle, arguments.FileRequest(request, Views.KindOf<T>()), call), cancellationToken);

        public Task<T> LoadAsync<T>(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content => Start(request, own => Load<T>(own, options, cancellationToken), cancellationToken);

        /// <summary>The id of the plugin that would load a source, or null.</summary>
        public string? Probe(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
        {
            try
            {
                return Call.Run(options, (arguments, call) =>
                    wayside_host_probe(Handle, arguments.FileRequest(request), call), cancellationToken).Report.Plugin;
            }
            catch (WaysideException error) when (error.Status == Status.Declined)
            {
                return null;
            }
        }

        /// <summary>Facts about a source, from its header alone where its loader can do that.</summary>
        public IReadOnlyDictionary<string, object> Describe(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
        {
            using Content facts = Call.For<Content>(options, (arguments, call) =>
                wayside_host_describe(Handle, arguments.FileRequest(request), call), cancellationToken);
            return ParameterRecord.Read(facts);
        }

        public T Generate<T>(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content =>
            Call.For<T>(options, (arguments, call) =>
                wayside_host_generate(Handle, arguments.GeneratorRequest(request), call), cancellationToken);

        public Task<T> GenerateAsync<T>(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content => Start(request, own => Generate<T>(own, options, cancellationToken), cancellationToken);

        public Session OpenSession(
            Request request, CallOptions? options = null, CancellationToken cancellationToken = default)
        {
            using Lease host = Handle.Lease();
            Handle? session = null;
            Call.Run(options, (arguments, call) =>
            {
                IntPtr asked = arguments.GeneratorRequest(request);
                NativeResult result = wayside_host_open_session(Handle, asked, call, out IntPtr made);
                session = Adopt(made);
                return result;
            }, cancellationToken);
            return new Session(session!);
        }

        /// <summary>Exports into memory, in the format that the extension of the request's name says.</summary>
        public Bytes Encode(
            Content content, Request request, CallOptions? options = null,
            CancellationToken cancellationToken = default) =>
            Views.Expect<Bytes>(Export(wayside_host_encode, content, request, options, cancellationToken).Content);

        /// <summary>Exports to a file. A failure leaves an older file whole.</summary>
        public Report Save(
            Content content, Request request, CallOptions? options = null,
            CancellationToken cancellationToken = default) =>
            Export(wayside_host_save, content, request, options, cancellationToken).Report;

        public Task<Report> SaveAsync(
            Content content, Request request, CallOptions? options = null,
            CancellationToken cancellationToken = default) =>
            Start(request, own => Save(content, own, options, cancellationToken), cancellationToken);

        /// <summary>A lazy reference to a source, as for <see cref="Stream.Pin"/>.</summary>
        public Reference RegisterContent(Request request)
        {
            using var arguments = new Arguments();
            return Record.Take<Reference>(wayside_host_register_content(Handle, arguments.FileRequest(request)));
        }

        /// <summary>What a reference stands for, such as a material's texture.</summary>
        public T Resolve<T>(
            Reference reference, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content =>
            Call.For<T>(options, (arguments, call) =>
                wayside_host_resolve(Handle, arguments.Hold(Required(reference, nameof(reference))), call),
                cancellationToken);

        public Task<T> ResolveAsync<T>(
            Reference reference, CallOptions? options = null, CancellationToken cancellationToken = default)
            where T : Content => Task.Run(() => Resolve<T>(reference, options, cancellationToken), cancellationToken);

        /// <summary>
        /// Every object in some content and under it, loaded. One that fails is among the diagnostics.
        /// </summary>
        public Instances Traverse(
            Content content, CallOptions? options = null, CancellationToken cancellationToken = default) =>
            Call.For<Instances>(options, (arguments, call) =>
                wayside_host_traverse(Handle, arguments.Hold(Required(content, nameof(content))), call),
                cancellationToken);

        public Task<Instances> TraverseAsync(
            Content content, CallOptions? options = null, CancellationToken cancellationToken = default) =>
            Task.Run(() => Traverse(content, options, cancellationToken), cancellationToken);

        /// <summary>
        /// The file or folder that a path means to a plugin: whatever its case, and inside archives too.
        /// </summary>
        public string Find(string path)
        {
            using var arguments = new Arguments();
            NativeResult entry = wayside_host_find(Handle, arguments.Text(Required(path, nameof(path))));
            return Record.Read(entry, found => found.Text("path"));
        }

        /// <summary>A size of 0 reads to the end.</summary>
        public Bytes Read(string path, long offset = 0, long size = 0)
        {
            if (offset < 0 || size < 0)
            {
                throw new ArgumentOutOfRangeException(offset < 0 ? nameof(offset) : nameof(size));
            }
            using var arguments = new Arguments();
            NativeString name = arguments.Text(Required(path, nameof(path)));
            return Record.Take<Bytes>(wayside_host_read(Handle, name, (ulong)offset, (ulong)size));
        }

        /// <summary>The names in a folder or an archive. That of a folder ends in a slash.</summary>
        public IReadOnlyList<string> List(string folder)
        {
            using var arguments = new Arguments();
            using Content listing =
                Record.Take<Content>(wayside_host_list(Handle, arguments.Text(Required(folder, nameof(folder)))));
            bool[] folders = listing.Array<bool>("folders").ToArray();
            return listing.Texts("names").Select((name, i) => folders.ElementAtOrDefault(i) ? name + "/" : name)
                .ToArray();
        }

        /// <summary>
        /// Finds plugins again and empties the cache. With no argument, it reads the user's configuration.
        /// </summary>
        public void Configure(string? configuration = null, string? configurationFile = null)
        {
            using var arguments = new Arguments();
            var settings = new Dictionary<string, object?>
            {
                ["configuration"] = configuration,
                ["configuration_file"] = configurationFile,
            };
            Record.Check(wayside_host_configure(Handle, arguments.Parameters(settings)));
        }

        /// <summary>
        /// Forgets the results that are out of date, and gives the paths that changed. Then load again.
        /// </summary>
        public IReadOnlyList<string> PollChanges() =>
            Record.Read(wayside_host_poll_changes(Handle), listing => listing.Texts("names"));

        /// <summary>Requests under way run to their end. What the host has made stays valid.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>
        /// For a handle that may call the embedder back. Hold a lease on the host while you make one.
        /// </summary>
        internal Handle Adopt(IntPtr made) => new Handle(made, callbacks);

        private static Task<T> Start<T>(Request request, Func<Request, T> ask, CancellationToken token)
        {
            Request own = Request.Snapshot(request);
            return Task.Run(() => ask(own), token);
        }

        private (Content? Content, Report Report) Export(
            Func<Handle, IntPtr, IntPtr, NativeResult> export, Content content, Request request, CallOptions? options,
            CancellationToken token) =>
            Call.Run(options, (arguments, call) => export(Handle, arguments.FileRequest(request, input: content), call),
                token, Required(content, nameof(content)).Report);
    }
}
