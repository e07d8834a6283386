// The object manager: which objects a camera can see, and which lie on a ray or in a box.
using System;
using System.Collections.Generic;
using Wayside.Interop;
using static Wayside.Interop.Native;

namespace Wayside
{
    /// <summary>In metres. What is null keeps its default.</summary>
    public sealed class SceneSettings
    {
        public double? ViewingDistance { get; set; }
        public double? BlockSize { get; set; }

        internal Dictionary<string, object?> Values =>
            new Dictionary<string, object?> { ["viewing_distance"] = ViewingDistance, ["block_size"] = BlockSize };
    }

    /// <summary>An index of boxes. Any thread may use it, and a change waits for the queries under way.</summary>
    public sealed unsafe class Scene : IDisposable
    {
        private readonly Handle handle;

        /// <summary>An object's id is its index among the placements of <paramref name="instances"/>.</summary>
        public Scene(Instances? instances = null, SceneSettings? settings = null)
        {
            using var arguments = new Arguments();
            IntPtr values = arguments.Parameters(settings?.Values);
            Record.Check(wayside_scene_create(arguments.Hold(instances), values, out IntPtr made));
            handle = new Handle(made);
        }

        public void SetViewingDistance(double metres) =>
            Record.Check(wayside_scene_set_viewing_distance(handle, metres));

        /// <summary>Adds an object for each box, and gives their ids.</summary>
        public uint[] Add(ReadOnlySpan<Box> boxes)
        {
            fixed (Box* first = &Arguments.First(boxes))
            {
                return Objects(wayside_scene_add(handle, first, (ulong)boxes.Length));
            }
        }

        /// <summary>Gives each object its new box. It throws at the first id that is not in use.</summary>
        public void Move(ReadOnlySpan<uint> objects, ReadOnlySpan<Box> boxes)
        {
            if (objects.Length != boxes.Length)
            {
                throw new ArgumentException(
                    $"there are {objects.Length} objects and {boxes.Length} boxes", nameof(boxes));
            }
            fixed (uint* ids = &Arguments.First(objects))
            fixed (Box* first = &Arguments.First(boxes))
            {
                Record.Check(wayside_scene_move(handle, ids, first, (ulong)objects.Length));
            }
        }

        /// <summary>It throws at the first id that is not in use.</summary>
        public void Remove(ReadOnlySpan<uint> objects)
        {
            fixed (uint* ids = &Arguments.First(objects))
            {
                Record.Check(wayside_scene_remove(handle, ids, (ulong)objects.Length));
            }
        }

        /// <summary>
        /// Those within the viewing distance, inside up to six planes, and shown from a stretch of track if its start
        /// is below its end.
        /// </summary>
        public uint[] VisibleObjects(
            Vec3d position, ReadOnlySpan<Plane> frustum = default, double trackStart = 0, double trackEnd = 0)
        {
            if (frustum.Length > NativeViewpoint.Planes)
            {
                throw new ArgumentException("it has more than six planes", nameof(frustum));
            }
            var viewpoint = new NativeViewpoint
            {
                Size = (uint)sizeof(NativeViewpoint),
                Position = position,
                TrackStart = trackStart,
                TrackEnd = trackEnd,
            };
            frustum.CopyTo(new Span<Plane>(viewpoint.Frustum, NativeViewpoint.Planes));
            return Objects(wayside_scene_visible_objects(handle, &viewpoint));
        }

        /// <summary>Those that touch a box.</summary>
        public uint[] ObjectsIn(Box box) => Objects(wayside_scene_objects_in(handle, box));

        public RayHits CastRay(ReadOnlySpan<Ray> rays)
        {
            fixed (Ray* first = &Arguments.First(rays))
            {
                return Record.Take<RayHits>(wayside_scene_cast_ray(handle, first, (ulong)rays.Length));
            }
        }

        public void Dispose() => handle.Dispose();

        private static uint[] Objects(NativeResult result) =>
            Record.Read(result, found => found.Array<uint>("objects").ToArray());
    }

    /// <summary>The nearest object on each ray. Where there is none, its id is None and the numbers are NaN.</summary>
    public sealed class RayHits : Content
    {
        public const uint None = uint.MaxValue;

        internal RayHits(Record record) : base(record) { }

        public ArrayView<uint> Objects => Array<uint>("objects");
        public ArrayView<uint> Triangles => Array<uint>("triangles");
        public ArrayView<double> Distances => Array<double>("distances");
        public ArrayView<Vec3d> Positions => Array<Vec3d>("positions");
        public ArrayView<Vec3d> Normals => Array<Vec3d>("normals");
    }
}
