// The layer of a world that trains run on, and the answers to its queries.
using System;
using System.Collections.Generic;
using System.Linq;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>Get it with <c>world.Layer&lt;Railway&gt;()</c>. A track position is in metres along rail 0.</summary>
    public sealed unsafe class Railway : Content
    {
        internal Railway(Record record) : base(record) { }

        public double Gauge => Value<double>("gauge");
        public double Start => Value<double>("segments");
        public double End => Value<double>("end");
        /// <summary>Their numbers.</summary>
        public IReadOnlyList<uint> Rails => Array<uint>("rails").Where((_, index) => index % 3 == 0).ToArray();
        public IReadOnlyList<Station> Stations => Children<Station>("railway.station");
        public IReadOnlyList<Section> Sections => Children<Section>("railway.section");
        public IReadOnlyList<Signal> Signals => Children<Signal>("railway.signal");
        public IReadOnlyList<Beacon> Beacons => Children<Beacon>("railway.beacon");
        public IReadOnlyList<Switch> Switches => Children<Switch>("railway.switch");
        public IReadOnlyList<TrackSound> Sounds => Children<TrackSound>("railway.sound");
        public IReadOnlyList<Marker> Markers => Children<Marker>("railway.marker");
        public IReadOnlyList<PointOfInterest> PointsOfInterest =>
            Children<PointOfInterest>("railway.point_of_interest");
        public IReadOnlyList<Background> Backgrounds => Children<Background>("railway.background");
        public Ambience? Ambience => Child<Ambience>("railway.ambience");
        public Service? Service => Child<Service>("railway.service");

        /// <summary>All of them, in track order.</summary>
        public IReadOnlyList<TrackEvent> Events
        {
            get
            {
                ArrayView<double> keys = Array<double>("event.key");
                ArrayView<uint> links = Array<uint>("event.link");
                return new LazyList<TrackEvent>(keys.Count / 2, i =>
                    new TrackEvent(keys[2 * i], (EventKind)links[2 * i], (int)links[2 * i + 1], keys[2 * i + 1]));
            }
        }

        /// <summary>Where a rail is at each track position, and which way it points.</summary>
        public TrackPoints Points(ReadOnlySpan<double> trackPositions, uint rail = 0)
        {
            using Lease lease = Lease();
            fixed (double* first = &Arguments.First(trackPositions))
            {
                return Record.Take<TrackPoints>(
                    Native.wayside_railway_points(lease.Address, rail, first, (ulong)trackPositions.Length));
            }
        }

        public TrackConditions Conditions(ReadOnlySpan<double> trackPositions)
        {
            using Lease lease = Lease();
            fixed (double* first = &Arguments.First(trackPositions))
            {
                return Record.Take<TrackConditions>(
                    Native.wayside_railway_conditions(lease.Address, first, (ulong)trackPositions.Length));
            }
        }

        /// <summary>
        /// <paramref name="blocked"/> has the numbers of the sections that are occupied or held at stop.
        /// </summary>
        public SectionAspects Aspects(ReadOnlySpan<uint> blocked = default)
        {
            using Lease lease = Lease();
            fixed (uint* first = &Arguments.First(blocked))
            {
                return Record.Take<SectionAspects>(
                    Native.wayside_railway_aspects(lease.Address, first, (ulong)blocked.Length));
            }
        }
    }

    public sealed class TrackPoints : Content
    {
        internal TrackPoints(Record record) : base(record) { }

        public ArrayView<Vec3d> Positions => Array<Vec3d>("positions");
        public ArrayView<Vec3d> Forward => Array<Vec3d>("forward");
        public ArrayView<Vec3d> Right => Array<Vec3d>("right");
        public ArrayView<Vec3d> Up => Array<Vec3d>("up");
        /// <summary>1 / radius. Positive bends right.</summary>
        public ArrayView<double> Curvature => Array<double>("curvature");
        public ArrayView<double> Gradient => Array<double>("gradient");
        /// <summary>Metres by which the left rail is above the right one.</summary>
        public ArrayView<double> Cant => Array<double>("cant");
        /// <summary>False where the rail is absent, and the point is straight on from where it ended.</summary>
        public ArrayView<bool> Runs => Array<bool>("runs");
    }

    public sealed class TrackConditions : Content
    {
        internal TrackConditions(Record record) : base(record) { }

        /// <summary>In m/s. Infinite for none.</summary>
        public ArrayView<double> SpeedLimit => Array<double>("speed_limit");
        public ArrayView<uint> Section => Array<uint>("section");
        public ArrayView<double> Brightness => Array<double>("brightness");
        public ArrayView<Fog> Fog => Array<Fog>("fog");
    }

    /// <summary>What each section shows, and the speed in m/s that this allows.</summary>
    public sealed class SectionAspects : Content
    {
        internal SectionAspects(Record record) : base(record) { }

        public ArrayView<uint> Aspects => Array<uint>("aspects");
        public ArrayView<double> Speeds => Array<double>("speeds");
    }
}
