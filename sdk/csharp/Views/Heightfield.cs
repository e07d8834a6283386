using System;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>Ground that is sampled on a grid. Row 0 is north. Columns run along +X, and rows along +Z.</summary>
    public sealed unsafe class Heightfield : Content
    {
        internal Heightfield(Record record) : base(record) { }

        public int Width => (int)Value<uint>("width");
        public int Height => (int)Value<uint>("height");
        /// <summary>In metres, row after row. NaN is no-data.</summary>
        public ArrayView<float> Heights => Array<float>("heights");
        /// <summary>Metres between columns, and between rows.</summary>
        public Vec2d CellSize => Value<Vec2d>("cell_size");
        /// <summary>The X and Z of the first sample.</summary>
        public Vec2d Origin => Value<Vec2d>("origin");
        public double? SeaLevel => Optional<double>("sea_level");

        /// <summary>The point on the drawn triangles at each pair of X and Z.</summary>
        public GroundPoints GroundAt(ReadOnlySpan<Vec2d> places)
        {
            using Lease lease = Lease();
            fixed (Vec2d* first = &Arguments.First(places))
            {
                return Record.Take<GroundPoints>(
                    Native.wayside_heightfield_ground_at(lease.Address, first, (ulong)places.Length));
            }
        }

        /// <summary>Where each ray first meets the ground.</summary>
        public GroundPoints CastRay(ReadOnlySpan<Ray> rays)
        {
            using Lease lease = Lease();
            fixed (Ray* first = &Arguments.First(rays))
            {
                return Record.Take<GroundPoints>(
                    Native.wayside_heightfield_cast_ray(lease.Address, first, (ulong)rays.Length));
            }
        }
    }

    /// <summary>Points on a heightfield. They are NaN where there is no ground.</summary>
    public sealed class GroundPoints : Content
    {
        internal GroundPoints(Record record) : base(record) { }

        public ArrayView<Vec3d> Positions => Array<Vec3d>("positions");
        public ArrayView<Vec3d> Normals => Array<Vec3d>("normals");
    }
}
