// Stations, and the service that calls at them. Times are seconds since midnight, and may pass 24 hours.
using Wayside.Interop;

namespace Wayside
{
    /// <summary>Which trains stop.</summary>
    public enum Calling { All, None, PlayerOnly, OthersOnly }

    /// <summary>What a train does after its stop.</summary>
    public enum Onward { Proceed, Terminate, ChangeEnds, Jump }

    public enum Doors { None, Left, Right, Both }

    /// <summary>How the player's train is set up when the run starts.</summary>
    public enum StartState { ServiceBrake, EmergencyBrake, SwitchedOff }

    public sealed class Station : Content
    {
        internal Station(Record record) : base(record) { }

        public string Name => Text("name");
        public double TrackPosition => Value<double>("track_position");
        public ArrayView<Stop> Stops => Array<Stop>("stops");
        public double? Arrival => Optional<double>("arrival");
        public double? Departure => Optional<double>("departure");
        /// <summary>The shortest stop, in seconds.</summary>
        public double Dwell => Optional<double>("dwell") ?? 15;
        public Calling Calling => Value<Calling>("calling");
        public Onward Onward => Value<Onward>("onward");
        /// <summary>For <see cref="Onward.Jump"/>, the index of a station.</summary>
        public int JumpTo => (int)Value<uint>("jump_to");
        public Doors Doors => Optional<Doors>("doors") ?? Doors.Both;
        /// <summary>The next signal stays at stop until the train is due to leave.</summary>
        public bool HoldsSignal => Value<bool>("holds_signal");
        /// <summary>It is there for signalling, and in no timetable.</summary>
        public bool Hidden => Value<bool>("hidden");
        /// <summary>The driver is reminded to stop.</summary>
        public bool PassAlarm => Value<bool>("pass_alarm");
        /// <summary>Passengers from here on, where 1 is a normal load.</summary>
        public double Load => Optional<double>("load") ?? 1;
        /// <summary>The one that applies from here on, such as "ATS".</summary>
        public string SafetySystem => Text("safety_system");
        public Reference? ArrivalSound => Child<Reference>("arrival_sound");
        public Reference? DepartureSound => Child<Reference>("departure_sound");
        /// <summary>The picture that the driver has from here on.</summary>
        public Reference? Timetable => Child<Reference>("timetable");
        public Reference? NightTimetable => Child<Reference>("night_timetable");
    }

    /// <summary>Where the front of a train should come to rest, in metres.</summary>
    public readonly struct Stop
    {
        public double Position { get; }
        public double BackTolerance { get; }
        public double ForwardTolerance { get; }
        /// <summary>The most cars that a train which stops here has. 0 for any number.</summary>
        public double Cars { get; }
    }

    /// <summary>The run that a railway was made for.</summary>
    public sealed class Service : Content
    {
        internal Service(Record record) : base(record) { }

        public string Description => Text("description");
        public Reference? Picture => Child<Reference>("picture");
        /// <summary>The path of the usual train if it was found, and otherwise its name.</summary>
        public string Train => Text("train");
        public double? StartTime => Optional<double>("start_time");
        public StartState StartState => Optional<StartState>("start_state") ?? StartState.EmergencyBrake;
        public string TimetableTitle => Text("timetable_title");
        /// <summary>Seconds by which each runs ahead of the player's timetable.</summary>
        public ArrayView<double> OtherTrains => Array<double>("other_trains");
        /// <summary>Their top speed in m/s. 0 for no limit.</summary>
        public double OtherTrainSpeed => Value<double>("other_train_speed");
    }
}
