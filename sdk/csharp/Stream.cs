// Streaming: the meshes and textures around a camera, made in the background and ready to upload.
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Wayside.Interop;
using static Wayside.Interop.Arguments;
using static Wayside.Interop.Native;

namespace Wayside
{
    /// <summary>What is null keeps its default. Distances are in metres.</summary>
    public sealed class StreamSettings
    {
        public double? ViewingDistance { get; set; }
        public double? BlockSize { get; set; }
        /// <summary>How far beyond the viewing distance a block is freed.</summary>
        public double? Margin { get; set; }
        public long? BudgetBytes { get; set; }
        /// <summary>The most that one update hands over, unless that is a single mesh or texture.</summary>
        public long? BytesPerUpdate { get; set; }
        /// <summary>The largest angle that a cell of terrain may span, in radians.</summary>
        public double? TerrainDetail { get; set; }
        /// <summary>A texture is halved until neither side is longer.</summary>
        public int? LargestTexture { get; set; }
        /// <summary>DXT data comes as it is.</summary>
        public bool? PassDxt { get; set; }
        /// <summary>Colours are multiplied by alpha.</summary>
        public bool? Premultiply { get; set; }

        internal Dictionary<string, object?> Values => new Dictionary<string, object?>
        {
            ["viewing_distance"] = ViewingDistance,
            ["block_size"] = BlockSize,
            ["margin"] = Margin,
            ["budget_bytes"] = BudgetBytes,
            ["bytes_per_update"] = BytesPerUpdate,
            ["terrain_detail"] = TerrainDetail,
            ["largest_texture"] = LargestTexture,
            ["pass_dxt"] = PassDxt,
            ["premultiply"] = Premultiply,
        };
    }

    /// <summary>Follows one camera through some content. Calls from several threads take turns.</summary>
    public sealed class Stream : IDisposable
    {
        private readonly Handle handle;

        /// <summary>It loads every object, so it takes as long as <see cref="Host.Traverse"/>.</summary>
        public Stream(
            Host host, Content content, StreamSettings? settings = null, CallOptions? options = null,
            CancellationToken cancellationToken = default)
        {
            using Lease owner = Required(host, nameof(host)).Handle.Lease();
            Handle? stream = null;
            Instances = Call.For<Instances>(options, (arguments, call) =>
            {
                IntPtr scenery = arguments.Hold(Required(content, nameof(content)));
                IntPtr values = arguments.Parameters(settings?.Values);
                NativeResult result = wayside_stream_create(host.Handle, scenery, values, call, out IntPtr made);
                stream = host.Adopt(made);
                return result;
            }, cancellationToken);
            handle = stream!;
        }

        /// <summary>An object's id is its index among their placements. They are disposed with the stream.</summary>
        public Instances Instances { get; }

        /// <summary>Makes one on the thread pool.</summary>
        public static Task<Stream> CreateAsync(
            Host host, Content content, StreamSettings? settings = null, CallOptions? options = null,
            CancellationToken cancellationToken = default) =>
            Task.Run(() => new Stream(host, content, settings, options, cancellationToken), cancellationToken);

        /// <summary>
        /// Call it each frame. It never loads, decodes or waits. <paramref name="eye"/> is for a camera that circles
        /// <paramref name="position"/>.
        /// </summary>
        public StreamChanges Update(Vec3d position, Vec3d? eye = null) =>
            Record.Take<StreamChanges>(wayside_stream_update(handle, position, eye ?? position));

        /// <summary>Returns once an update has something to hand over, or nothing is under way.</summary>
        public void Wait(CancellationToken cancellationToken = default)
        {
            using var arguments = new Arguments();
            Record.Check(wayside_stream_wait(handle, Call.Cancellation(arguments, cancellationToken)));
            cancellationToken.ThrowIfCancellationRequested();
        }

        /// <summary>
        /// For a loading screen: gives every update until the picture at a position is complete. Each is disposed when
        /// the loop moves on.
        /// </summary>
        public IEnumerable<StreamChanges> Complete(Vec3d position, CancellationToken cancellationToken = default)
        {
            while (true)
            {
                using StreamChanges changes = Update(position);
                bool isLast = changes.PendingMeshes + changes.PendingTextures == 0;
                yield return changes;
                if (isLast) yield break;
                Wait(cancellationToken);
            }
        }

        public void SetViewingDistance(double metres) =>
            Record.Check(wayside_stream_set_viewing_distance(handle, metres));

        /// <summary>
        /// Streams an object, or a reference to a texture, that is no part of the scenery. Gives the id under which it
        /// will come. It stays until it is unpinned as often.
        /// </summary>
        public uint Pin(Content content)
        {
            using Lease pinned = Required(content, nameof(content)).Lease();
            Record.Check(wayside_stream_pin(handle, pinned.Address, out uint id));
            return id;
        }

        public void Unpin(uint id) => Record.Check(wayside_stream_unpin(handle, id));

        /// <summary>
        /// For an animated part of a block that has entered. Its poses' objects index the part's meshes.
        /// </summary>
        public Animator Animate(StreamPart part, ulong seed = 0)
        {
            uint id = Required(part, nameof(part)).Object ?? RayHits.None;
            return new Animator(wayside_stream_animate(handle, id, seed, out IntPtr made), made);
        }

        public void Dispose()
        {
            handle.Dispose();
            Instances.Dispose();
        }
    }
}
