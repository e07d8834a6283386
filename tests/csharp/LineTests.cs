// The follower, its cars and held signals.
using System;
using System.Linq;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class LineTests
    {
        private static Railway Curve() => RailwayTests.RailwayOf(
            "0, .Curve 100, .RailStart 1; -4\n20, .Limit 36\n50, .Sta Halt;; 9.00;;; 1\n90, .Stop 0\n" +
            "100, .Section 0; 2; 4\n150, .Section 0; 4\n200, .Sta End, .Stop 0\n");

        public static void AFollowerReportsWhatItPassesInEitherDirectionAndOnAnyRail()
        {
            using var follower = new Follower(Curve(), 10);
            using FollowerStep step = follower.Move(45);
            Are(step.Events.Select(each => (each.Position, each.Kind, each.Value)),
                (20, EventKind.SpeedLimit, 10), (50, EventKind.Station, 0));
            Near(step.Point.Positions[0], 100 - 100 * Math.Cos(0.55), 0, -100 * Math.Sin(0.55));
            Are(follower.MoveTo(0).Events.Select(each => each.Kind), EventKind.Station, EventKind.SpeedLimit);
            follower.SetRail(1);
            using FollowerStep beside = follower.MoveTo(120);
            Equal((beside.Rail, beside.TrackPosition), (1u, 120));
            Are(beside.Events.Select(each => (each.Kind, each.Index)),
                (EventKind.Station, 0), (EventKind.Stop, 0), (EventKind.Section, 1));
        }

        public static void CarsAndBogiesStandBehindTheFollower()
        {
            using Host host = MakeHost();
            using Consist train = host.Load<Consist>("sdk/samples/railcar");
            Car car = train.Cars[0];
            using var follower = new Follower(RailwayTests.RailwayOf("0, .Pitch 0\n200,"), 100);
            using CarPoses poses = follower.Place(train);
            double centre = 100 - car.Length / 2;
            Near(poses.Bodies[0].Origin, 0, 0, -centre);
            Near(poses.FrontBogies[0].Origin.Z, -centre - car.Axles.Front);
            Near(poses.RearBogies[0].Origin.Z, -centre - car.Axles.Rear);
            Near(poses.Couplers[1].Origin.Z, train.Cars[1].Length / 2 - poses.TrackPositions[1]);
            Near(follower.Place(train, Facing.Backwards).TrackPositions[0], 100 + car.Length / 2);
        }

        public static void AStationHoldsItsSignal()
        {
            using var signalling = new Signalling(Curve(), 2);
            Are(signalling.Aspects(90, 60, 9 * 3600 - 16).Aspects, 0u, 0u, 4u);
            Are(signalling.Aspects(90, 60, 9 * 3600).Aspects, 0u, 4u, 4u);
            Are(signalling.Aspects(90, 60, 9 * 3600, new uint[] { 2 }).Aspects, 0u, 2u, 0u);
        }

        public static void WrongArgumentsThrow()
        {
            Fails(Status.NotFound, "no rail 7", () => new Follower(Curve(), 0, 7).Dispose());
            var follower = new Follower(Curve(), 0);
            Fails(Status.Invalid, "finite", () => follower.Move(double.NaN));
            follower.Dispose();
            Throws<ObjectDisposedException>(() => follower.Move(1));
        }
    }
}
