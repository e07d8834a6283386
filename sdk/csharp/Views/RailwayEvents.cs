// What a train meets as it passes along rail 0.
using System.Numerics;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>
    /// <c>wayside/railway/events.hpp</c> says what the index and the value mean for each. Later versions may add kinds.
    /// </summary>
    public enum EventKind
    {
        SpeedLimit, Section, Signal, Beacon, Station, Stop, Buffer, Sound, MarkerStart, MarkerEnd, PointOfInterest,
        RailSwitch, Adhesion, Roughness, RunSound, FlangeSound, Rain, Snow, PrecedingTrain, Horn, Destination,
    }

    public readonly struct TrackEvent
    {
        internal TrackEvent(double position, EventKind kind, int index, double value) =>
            (Position, Kind, Index, Value) = (position, kind, index, value);

        public double Position { get; }
        public EventKind Kind { get; }
        /// <summary>For most kinds, an index among the railway's list of that kind.</summary>
        public int Index { get; }
        public double Value { get; }
    }

    /// <summary>A stretch of rail 0 that reaches to the start of the next.</summary>
    public sealed class Section : Content
    {
        internal Section(Record record) : base(record) { }

        public double TrackPosition => Value<double>("track_position");
        /// <summary>Those that it can show. 0 is stop, and higher numbers allow more.</summary>
        public ArrayView<uint> Aspects => Array<uint>("aspects");
        public AspectRule Rule => Value<AspectRule>("rule");
    }

    /// <summary>A section's aspect follows from the number of clear sections, or from the next one's aspect.</summary>
    public enum AspectRule { ClearSections, AboveNext }

    public sealed class Signal : Content
    {
        internal Signal(Record record) : base(record) { }

        public double TrackPosition => Value<double>("track_position");
        public Vec3d Position => Value<Vec3d>("position");
        public uint Section => Value<uint>("section");
    }

    /// <summary>A message to a train's safety system. The train gives the two numbers their meaning.</summary>
    public sealed class Beacon : Content
    {
        internal Beacon(Record record) : base(record) { }

        public int BeaconType => Value<int>("type");
        public int Data => Value<int>("data");
        /// <summary>The one whose state it sends. Null for the next one at stop.</summary>
        public uint? Section => Optional<uint>("section");
    }

    /// <summary>Where a train can pass from one rail to another.</summary>
    public sealed class Switch : Content
    {
        internal Switch(Record record) : base(record) { }

        public string Name => Text("name");
        /// <summary>The rail that runs through.</summary>
        public uint Rail => Value<uint>("rail");
        /// <summary>The rail that leaves or joins it.</summary>
        public uint Branch => Value<uint>("branch");
        /// <summary>The rail that it is set to at first.</summary>
        public uint Setting => Value<uint>("setting");
        /// <summary>Going forwards, the two rails join.</summary>
        public bool Trailing => Value<bool>("trailing");
    }

    /// <summary>It plays once in the cab as the train passes or, if it has a position, loops there.</summary>
    public sealed class TrackSound : Content
    {
        internal TrackSound(Record record) : base(record) { }

        public Reference? Sound => Child<Reference>("sound");
        public Vec3d? Position => Optional<Vec3d>("position");
        /// <summary>The speed in m/s at which it has its own pitch. 0 if its pitch is fixed.</summary>
        public double NaturalSpeed => Value<double>("natural_speed");
    }

    /// <summary>A picture or a text for the driver.</summary>
    public sealed class Marker : Content
    {
        internal Marker(Record record) : base(record) { }

        public Reference? Image => Child<Reference>("image");
        public new string Text => base.Text("text");
        public Vector4 Color => Optional<Vector4>("color") ?? Vector4.One;
    }

    public sealed class PointOfInterest : Content
    {
        internal PointOfInterest(Record record) : base(record) { }

        public new string Text => base.Text("text");
        public double TrackPosition => Value<double>("track_position");
        /// <summary>For a camera that looks along -Z.</summary>
        public Transform View => Optional<Transform>("view") ??
            new Transform(new Vec3d(1, 0, 0), new Vec3d(0, 1, 0), new Vec3d(0, 0, 1), default);
    }
}
