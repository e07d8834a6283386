// Loads a route, streams along it, and prints what is in view at each station: Stations ROUTE
using System;
using System.Collections.Generic;
using System.Linq;
using Wayside;

if (args.Length != 1) return Fail("usage: Stations ROUTE");
try
{
    using var host = new Host();
    using World world = host.Load<World>(args[0]);
    if (world.Layer<Railway>() is not { } railway) return Fail("it has no railway");
    using var stream = new Stream(host, world, new StreamSettings { ViewingDistance = 300, Margin = 0 });

    var uploaded = new Dictionary<uint, int>(); // A simulator would keep its GPU's buffers here.
    foreach (Station station in railway.Stations)
    {
        using TrackPoints points = railway.Points(new[] { station.TrackPosition });
        Vec3d at = points.Positions[0];
        foreach (StreamChanges changes in stream.Complete(at))
        {
            foreach (uint id in changes.Freed) uploaded.Remove(id);
            foreach (StreamMesh mesh in changes.Meshes) uploaded[mesh.Id] = mesh.Triangles.Count;
        }
        Console.WriteLine(
            $"{station.Name} at {station.TrackPosition:F0} m ({at.X:F1}, {at.Y:F1}, {at.Z:F1}): " +
            $"{uploaded.Count} meshes, {uploaded.Values.Sum()} triangles");
    }
    return 0;
}
catch (WaysideException error)
{
    return Fail(error.Message);
}

static int Fail(string message)
{
    Console.Error.WriteLine(message);
    return 1;
}
