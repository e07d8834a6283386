// A railway's lists and queries.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class RailwayTests
    {
        /// <summary>Loads a route from the commands of its track.</summary>
        internal static Railway RailwayOf(string track)
        {
            var files = new MemoryFiles
            {
                ["/line.csv"] = "With Route\n.Gauge 1000\nWith Track\n" + track,
                All = { ["/bell.wav"] = Wav(0, 0), ["/sign.png"] = File.ReadAllBytes("sdk/samples/hut/brick.png") },
            };
            using Host host = MakeHost(files);
            return host.Load<World>("line.csv").Layer<Railway>()!;
        }

        public static void TheSampleHasTheStationsSignalsAndLightOfItsFile()
        {
            using Host host = MakeHost();
            using World world = host.Load<World>(Valley);
            var railway = (Railway)world.Layer("railway")!;
            That(world.Layer("rail") == null);
            Equal((railway.Gauge, railway.Start), (1.435, 0));
            That(railway.End >= 1350);
            Are(railway.Rails, 0u, 1u);
            Are(railway.Stations.Select(each => (each.Name, each.TrackPosition, each.Doors, each.Onward)),
                ("Alderford", 25, Doors.Left, Onward.Proceed), ("Fernhill", 1225, Doors.Right, Onward.Terminate));
            Are(railway.Stations.Select(each => (each.Arrival, each.Departure)), (null, 9 * 3600),
                (9 * 3600 + 150, null));
            Are(railway.Sections.Skip(1).Select(each => each.TrackPosition), 150, 700, 1075);
            Are(railway.Sections[3].Aspects, 0u, 2u);
            Equal((railway.Signals[0].TrackPosition, railway.Signals[0].Section), (150, 1u));
            Near(railway.Signals[0].Position.X, -2.6);
            Has(railway.Service!.Description, "Alder Valley line");
            Near(railway.Ambience!.AmbientLight.Z, 160 / 255.0);
            Near(railway.Ambience.DirectionalLight.Z, 124 / 255.0);
            Near(railway.Ambience.LightDirection.Y, -Math.Sin(48 * Math.PI / 180));
            Equal(railway.Backgrounds[0].Repeats, 3);
            Has(railway.Backgrounds[0].Texture!.Source, "hills.png");
        }

        public static void AStationHasItsStopsAndSounds()
        {
            Railway railway = RailwayOf("0, .Sta Halt; S; ; ; ; 1; ; bell.wav; 40; ; bell.wav\n50, .Stop 0; 2; 3; 4\n");
            Station station = railway.Stations[0];
            Equal((station.Calling, station.HoldsSignal, station.Dwell), (Calling.PlayerOnly, true, 40));
            Equal((station.ArrivalSound!.Source, station.DepartureSound!.Source), ("/bell.wav", "/bell.wav"));
            Stop stop = station.Stops.Single();
            Equal((stop.Position, stop.BackTolerance, stop.ForwardTolerance, stop.Cars), (50, 2, 3, 4));
        }

        public static void EventsIndexTheListsOfTheirKinds()
        {
            Railway railway = RailwayOf("0, .Rail 1; 4\n10, .Announce bell.wav; 36\n20, .Doppler bell.wav; 3; 1\n" +
                "30, .Beacon 44; -1; 0; -7\n40, .Limit 72\n100, .Marker sign.png; 30, .TextMarker Slow; -50; red\n" +
                "210, .POI 1; 1; 2; 90; 0; 0; Bridge\n300, .SwitchT 0; 1; 1; ; East\n310, .Destination 0; -1; 5\n");
            TrackEvent Only(EventKind kind) => railway.Events.Single(each => each.Kind == kind);
            Equal((Only(EventKind.SpeedLimit).Position, Only(EventKind.SpeedLimit).Value), (40, 20));
            Equal((Only(EventKind.Destination).Position, Only(EventKind.Destination).Index), (310, 5));
            Beacon beacon = railway.Beacons[Only(EventKind.Beacon).Index];
            Equal((beacon.BeaconType, beacon.Data, beacon.Section), (44, -7, 0u));
            Switch east = railway.Switches[Only(EventKind.RailSwitch).Index];
            Equal((east.Name, east.Rail, east.Branch, east.Setting, east.Trailing), ("East", 0u, 1u, 1u, true));
            PointOfInterest bridge = railway.PointsOfInterest[Only(EventKind.PointOfInterest).Index];
            Equal((bridge.Text, bridge.TrackPosition), ("Bridge", 210));
            Near(bridge.View.Point(new Vec3d(0, 0, -1)), 6, 2, -210);
            TrackSound bell = railway.Sounds[0];
            Equal((bell.Sound!.Source, bell.NaturalSpeed, bell.Position), ("/bell.wav", 10, null));
            Near(railway.Sounds[1].Position!.Value, 3, 1, -20);
            Equal(railway.Markers[0].Image!.Source, "/sign.png");
            Equal((railway.Markers[1].Text, railway.Markers[1].Color), ("Slow", new Vector4(1, 0, 0, 1)));
        }

        public static void PointsLieOnTheCurve()
        {
            Railway railway = RailwayOf("0, .Curve 400\n1000, .Curve 400; 100, .Pitch 10\n1100,");
            using TrackPoints points = railway.Points(new[] { 400 * Math.PI / 2, -50, 1050 });
            Near(points.Positions[0], 400, 0, -400);
            Near(points.Forward[0], 1, 0, 0);
            Near(points.Right[0], 0, 0, 1);
            Near(points.Up[0], 0, 1, 0);
            Near(points.Curvature[0], 1 / 400.0);
            Near(points.Gradient[2], 0.01);
            Near(points.Cant[2], 0.1);
            Are(points.Runs, true, false, true);
            Fails(Status.NotFound, "no rail 5", () => railway.Points(new double[1], 5));
        }

        public static void ConditionsAreThoseInForce()
        {
            Railway railway = RailwayOf("0, .Fog 10; 90; 255; 0; 0, .Brightness 51\n" +
                "100, .Limit 36\n200, .Section 0; 2; 4\n400, .Limit 0\n500,");
            using TrackConditions conditions = railway.Conditions(new double[] { 250, 99, 100 });
            Are(conditions.SpeedLimit, 10, double.PositiveInfinity, 10);
            Are(conditions.Section, 1u, 0u, 0u);
            Near(conditions.Brightness[0], 0.2);
            Fog fog = conditions.Fog[0];
            Equal((fog.Strength, fog.Start, fog.End, fog.Color), (1, 10, 90, new Vec3d(1, 0, 0)));
        }

        public static void ABlockedSectionShowsStopAndTheOneBehindItCaution()
        {
            Railway railway = RailwayOf("100, .Section 0; 2; 4\n200, .Section 0; 2; 4\n300, .Section 0; 2; 4\n400,");
            using SectionAspects shown = railway.Aspects(new uint[] { 3 });
            Are(shown.Aspects.Skip(1), 4u, 2u, 0u);
            Equal(shown.Speeds[3], 0);
            Fails(Status.Invalid, "no section 4", () => railway.Aspects(new uint[] { 4 }));
        }
    }
}
