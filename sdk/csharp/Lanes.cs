// The lanes of a roads layer: the nearest lane, and the shortest route.
using System;
using Wayside.Interop;
using static Wayside.Interop.Native;

namespace Wayside
{
    /// <summary>An index of lanes, which never changes. Any number of threads may query it.</summary>
    public sealed unsafe class LaneMap : IDisposable
    {
        private readonly Handle handle;

        /// <summary>Takes lanes, a roads layer, or a world, of which it uses the first layer that has lanes.</summary>
        public LaneMap(Content content)
        {
            using var arguments = new Arguments();
            Lanes = Record.Take<Lanes>(wayside_lane_map_create(arguments.Hold(content), out IntPtr made));
            handle = new Handle(made);
        }

        /// <summary>It is disposed with the map.</summary>
        public Lanes Lanes { get; }

        /// <summary>
        /// Where a point's Y is NaN, heights do not count. With a heading for each point, lanes count only where they
        /// run within 90 degrees of it.
        /// </summary>
        public LanePoints Nearest(ReadOnlySpan<Vec3d> points, ReadOnlySpan<Vec3d> headings = default)
        {
            if (headings.Length != 0 && headings.Length != points.Length)
            {
                throw new ArgumentException(
                    $"there are {points.Length} points and {headings.Length} headings", nameof(headings));
            }
            fixed (Vec3d* first = &Arguments.First(points))
            fixed (Vec3d* toward = &Arguments.First(headings))
            {
                return Record.Take<LanePoints>(wayside_lane_map_nearest(
                    handle, first, headings.Length == 0 ? null : toward, (ulong)points.Length));
            }
        }

        /// <summary>The shortest route, or null if there is none.</summary>
        public LaneRoute? Route(LanePosition start, LanePosition end)
        {
            LaneRoute route = Record.Take<LaneRoute>(
                wayside_lane_map_route(handle, start.Lane, start.Along, end.Lane, end.Along));
            if (route.Lanes.Count > 0) return route;
            route.Dispose();
            return null;
        }

        public void Dispose()
        {
            handle.Dispose();
            Lanes.Dispose();
        }
    }

    /// <summary>Lines to drive along, and the turns that join them.</summary>
    public sealed class Lanes : Content
    {
        internal Lanes(Record record) : base(record) { }

        public bool LeftHand => Value<bool>("left_hand");
        public ArrayView<Lane> All => Array<Lane>("lanes");
        /// <summary>For each lane, in metres.</summary>
        public ArrayView<double> Widths => Array<double>("lane.width");
        public ArrayView<Turn> Turns => Array<Turn>("turns");
        public ArrayView<Vec3d> Junctions => Array<Vec3d>("junctions");

        /// <summary>The middle of a lane, in the direction of travel.</summary>
        public ArrayView<Vec3d> Line(uint lane)
        {
            Lane found = All[(int)lane];
            return Array<Vec3d>("points").Slice((int)found.FirstPoint, (int)found.PointCount);
        }
    }

    /// <summary>It lies either on a way or in a junction, and the other is None.</summary>
    public readonly struct Lane
    {
        public const uint None = uint.MaxValue;

        public uint Way { get; }
        public uint Junction { get; }
        /// <summary>1 if it runs from its way's end to its start.</summary>
        public uint Backward { get; }
        /// <summary>Among its way's lanes of the same direction, from 0 at the kerb.</summary>
        public uint Rank { get; }
        public uint FirstPoint { get; }
        public uint PointCount { get; }
    }

    public enum TurnKind { Straight, Left, Right, UTurn }

    /// <summary>One path through a junction, as three lanes.</summary>
    public readonly struct Turn
    {
        public uint From { get; }
        public uint Through { get; }
        public uint To { get; }
        public TurnKind Kind { get; }
    }

    public readonly struct LanePosition
    {
        public LanePosition(uint lane, double along) => (Lane, Along) = (lane, along);

        public uint Lane { get; }
        /// <summary>In metres from the start of the lane.</summary>
        public double Along { get; }
    }

    /// <summary>Where no lane counts, the lane is Lane.None and the numbers are NaN.</summary>
    public sealed class LanePoints : Content
    {
        internal LanePoints(Record record) : base(record) { }

        public ArrayView<uint> Lanes => Array<uint>("lanes");
        public ArrayView<double> Along => Array<double>("along");
        public ArrayView<Vec3d> Positions => Array<Vec3d>("positions");
        public ArrayView<Vec3d> Directions => Array<Vec3d>("directions");
        public ArrayView<double> Distances => Array<double>("distances");

        public LanePosition At(int index) => new LanePosition(Lanes[index], Along[index]);
    }

    public sealed class LaneRoute : Content
    {
        internal LaneRoute(Record record) : base(record) { }

        /// <summary>For each leg, its lane. Starts and Ends say how far along that it starts and ends.</summary>
        public ArrayView<uint> Lanes => Array<uint>("lanes");
        public ArrayView<double> Starts => Array<double>("starts");
        public ArrayView<double> Ends => Array<double>("ends");
        /// <summary>A smooth line to follow, with any changes of lane.</summary>
        public ArrayView<Vec3d> Points => Array<Vec3d>("points");
        public double Length => Value<double>("length");
    }
}
