// The nearest lane, and routes.
using System;
using System.Linq;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class LanesTests
    {
        /// <summary>A street from west to east, and a one-way street that leaves it southwards.</summary>
        private const string Streets = "{'type': 'FeatureCollection', 'features': [" +
            "{'type': 'Feature', 'geometry': {'type': 'LineString', 'coordinates': [[0, 0], [200, 0], [400, 0]]}}, " +
            "{'type': 'Feature', 'properties': {'oneway': 'yes'}, " +
            "'geometry': {'type': 'LineString', 'coordinates': [[200, 0], [200, -300]]}}]}";

        public static void TheNearestLaneGoesByPlaceAndHeading()
        {
            using LaneMap map = MakeMap();
            using LanePoints found = map.Nearest(new[] { new Vec3d(50, 0, 1), new Vec3d(60, double.NaN, -3) });
            Near(found.Positions[0], 50, 0, 1.75);
            Near(found.Directions[1], -1, 0, 0);
            Near(found.Distances[1], 1.25);
            Near(map.Lanes.Line(found.Lanes[0])[0], 50 - found.Along[0], 0, 1.75);
            Equal(map.Lanes.All[(int)found.Lanes[1]].Backward, 1u);
            Near(map.Lanes.Widths[(int)found.Lanes[0]], 3.5);

            using LanePoints west = map.Nearest(new[] { new Vec3d(50, 0, 1) }, new[] { new Vec3d(-1, 0, 0) });
            Near(west.Positions[0], 50, 0, -1.75);
            Throws<ArgumentException>(() => map.Nearest(new Vec3d[3], new Vec3d[2]));
        }

        public static void ARouteTurnsIntoAOneWayStreetAndCannotComeBack()
        {
            using LaneMap map = MakeMap();
            using LanePoints ends = map.Nearest(new[] { new Vec3d(50, 0, 2), new Vec3d(200, 0, 100) });
            using LaneRoute route = map.Route(ends.At(0), ends.At(1))!;
            Near(route.Length, 150 + 98.25, within: 2);
            Near(route.Points[route.Points.Count - 1], 200, 0, 100);
            Turn turn = map.Lanes.Turns.Single(each => each.Through == route.Lanes[1]);
            Are(route.Lanes, turn.From, turn.Through, turn.To);
            Equal(turn.Kind, TurnKind.Right);
            That(map.Route(ends.At(1), ends.At(0)) == null);
            Fails(Status.Invalid, "no lane 999", () => map.Route(ends.At(0), new LanePosition(999, 0)));
        }

        public static void ContentWithoutLanesIsRefused()
        {
            using Heightfield ground = FromJson<Heightfield>(Slope);
            Fails(Status.Invalid, "has no lanes", () => new LaneMap(ground).Dispose());
        }

        private static LaneMap MakeMap()
        {
            using Host host = MakeHost();
            using Content roads = host.Load<Content>(FromText("streets.geojson", Streets.Replace('\'', '"')));
            using Content laid = host.Generate<Content>(new Request("lanes") { Parameters = { ["roads"] = roads } });
            return new LaneMap(laid);
        }
    }
}
