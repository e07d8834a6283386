// A train on a railway: following a rail, placing cars on it, and the signals that the train sees.
using System;
using System.Collections.Generic;
using Wayside.Interop;
using static Wayside.Interop.Arguments;

namespace Wayside
{
    /// <summary>Which way the front of a train points: forwards is toward higher track positions.</summary>
    public enum Facing { Forwards, Backwards }

    /// <summary>
    /// A point that moves along one rail, such as the front of a train. Calls from several threads take turns.
    /// </summary>
    public sealed class Follower : IDisposable
    {
        private readonly Handle handle;

        public Follower(Railway railway, double trackPosition, uint rail = 0)
        {
            using Lease lease = Required(railway, nameof(railway)).Lease();
            Record.Check(Native.wayside_follower_create(lease.Address, trackPosition, rail, out IntPtr made));
            handle = new Handle(made);
        }

        /// <summary>
        /// Moves by metres of its own rail, backwards if they are negative. A move by 0 only asks where it is.
        /// </summary>
        public FollowerStep Move(double metres) =>
            Record.Take<FollowerStep>(Native.wayside_follower_move(handle, metres));

        public FollowerStep MoveTo(double trackPosition) =>
            Record.Take<FollowerStep>(Native.wayside_follower_move_to(handle, trackPosition));

        /// <summary>Goes on along another rail, from the same track position.</summary>
        public void SetRail(uint rail) => Record.Check(Native.wayside_follower_set_rail(handle, rail));

        /// <summary>Stands a train with its front here.</summary>
        public CarPoses Place(Consist train, Facing facing = Facing.Forwards)
        {
            using Lease lease = Required(train, nameof(train)).Lease();
            return Record.Take<CarPoses>(Native.wayside_follower_place(handle, lease.Address, (uint)facing));
        }

        public void Dispose() => handle.Dispose();
    }

    /// <summary>Where a follower is after a move, and what it passed.</summary>
    public sealed class FollowerStep : Content
    {
        internal FollowerStep(Record record) : base(record) { }

        public double TrackPosition => Value<double>("track_position");
        public uint Rail => Value<uint>("rail");
        /// <summary>It has one point, with the rail's kinks rounded off.</summary>
        public TrackPoints Point => Child<TrackPoints>("point")!;

        /// <summary>In the order in which they were passed.</summary>
        public IReadOnlyList<TrackEvent> Events
        {
            get
            {
                ArrayView<double> positions = Array<double>("event.positions");
                ArrayView<uint> kinds = Array<uint>("event.kinds");
                ArrayView<uint> indices = Array<uint>("event.indices");
                ArrayView<double> values = Array<double>("event.values");
                return new LazyList<TrackEvent>(positions.Count, i =>
                    new TrackEvent(positions[i], (EventKind)kinds[i], (int)indices[i], values[i]));
            }
        }
    }

    /// <summary>Where each car stands. Each frame has its -Z toward the front of the train.</summary>
    public sealed class CarPoses : Content
    {
        internal CarPoses(Record record) : base(record) { }

        public ArrayView<Transform> Bodies => Array<Transform>("bodies");
        public ArrayView<Transform> FrontBogies => Array<Transform>("front_bogies");
        public ArrayView<Transform> RearBogies => Array<Transform>("rear_bogies");
        /// <summary>Midway between each car and the next. For the last car, at its rear end.</summary>
        public ArrayView<Transform> Couplers => Array<Transform>("couplers");
        /// <summary>Of each car's centre.</summary>
        public ArrayView<double> TrackPositions => Array<double>("track_positions");
    }

    /// <summary>The aspects that one train sees, with the signals that stations hold until its departure.</summary>
    public sealed unsafe class Signalling : IDisposable
    {
        private readonly Handle handle;

        /// <summary>The number of cars chooses the train's stop at each station.</summary>
        public Signalling(Railway railway, int cars)
        {
            using Lease lease = Required(railway, nameof(railway)).Lease();
            Record.Check(Native.wayside_signalling_create(lease.Address, (uint)Math.Max(cars, 0), out IntPtr made));
            handle = new Handle(made);
        }

        /// <summary>
        /// The train is between two track positions, at <paramref name="time"/> seconds since midnight.
        /// <paramref name="blocked"/> lists more sections, such as those that other trains occupy.
        /// </summary>
        public SectionAspects Aspects(double front, double rear, double time, ReadOnlySpan<uint> blocked = default)
        {
            fixed (uint* first = &First(blocked))
            {
                return Record.Take<SectionAspects>(
                    Native.wayside_signalling_aspects(handle, front, rear, time, first, (ulong)blocked.Length));
            }
        }

        public void Dispose() => handle.Dispose();
    }
}
