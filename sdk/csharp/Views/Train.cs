// Trains. Lengths are in metres.
using System.Collections.Generic;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>
    /// A train that stands on straight track, with the front of its first car at the origin. Placement i is car i, and
    /// the couplers' objects follow.
    /// </summary>
    public sealed class Consist : Content
    {
        internal Consist(Record record) : base(record) { }

        public IReadOnlyList<Car> Cars => Children<Car>("car");
        public IReadOnlyList<Coupler> Couplers => Children<Coupler>("coupler");
        public int DriverCar => (int)Value<uint>("driver_car");
        /// <summary>In the driver's car's space.</summary>
        public Vec3d DriverEye => Value<Vec3d>("driver_eye");
    }

    /// <summary>Its origin is at its centre, at the height of the rails' tops, and it faces -Z.</summary>
    public sealed class Car : Content
    {
        internal Car(Record record) : base(record) { }

        public double Length => Value<double>("length");
        public double Width => Value<double>("width");
        public double Height => Value<double>("height");
        /// <summary>Empty, in kilograms.</summary>
        public double Mass => Value<double>("mass");
        public double CenterOfMassHeight => Value<double>("center_of_mass_height");
        /// <summary>The front's, in square metres, when it leads.</summary>
        public double ExposedArea => Value<double>("exposed_area");
        /// <summary>The same behind another car.</summary>
        public double ShelteredArea => Value<double>("sheltered_area");
        public bool Motor => Value<bool>("motor");
        public Axles Axles => Value<Axles>("axles");
        public Reference? Exterior => Child<Reference>("exterior");
        /// <summary>The exterior is turned half round. <see cref="Axles"/> allows for that already.</summary>
        public bool Reversed => Value<bool>("reversed");
        /// <summary>The exterior is a built-in model, for want of the train's own.</summary>
        public bool StandIn => Value<bool>("stand_in");
        public bool SwaysOnLoading => Value<bool>("sways_on_loading");
        public bool VisibleFromInterior => Value<bool>("visible_from_interior");
        public Reference? FrontBogie => Child<Reference>("front_bogie");
        public Reference? RearBogie => Child<Reference>("rear_bogie");
    }

    /// <summary>Ahead of a car's centre. The rear one is the smaller.</summary>
    public readonly struct Axles
    {
        public double Rear { get; }
        public double Front { get; }
    }

    /// <summary>What joins a car to the next.</summary>
    public sealed class Coupler : Content
    {
        internal Coupler(Record record) : base(record) { }

        public double MinGap => Value<double>("min_gap");
        public double MaxGap => Value<double>("max_gap");
        public Reference? Object => Child<Reference>("object");
    }
}
