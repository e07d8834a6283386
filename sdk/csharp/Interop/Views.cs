using System;
using System.Collections.Generic;
using System.Linq;

namespace Wayside.Interop
{
    /// <summary>
    /// Which class reads each type of record. It uses no reflection, which a stripped build would break.
    /// </summary>
    internal static class Views
    {
        private static readonly (string Type, Type Class, Func<Record, Content> Make)[] All =
        {
            View("bytes", record => new Bytes(record)),
            View("report", record => new Report(record)),
            View("trace", record => new Trace(record)),
            View("trace.step", record => new TraceStep(record)),
            View("plugin", record => new PluginInfo(record)),
            View("plugin.capability", record => new Capability(record)),

            View("texture", record => new Texture(record)),
            View("sound", record => new Sound(record)),
            View("mesh", record => new Mesh(record)),
            View("material", record => new Material(record)),
            View("object", record => new Object(record)),
            View("reference", record => new Reference(record)),
            View("world", record => new World(record)),
            View("instances", record => new Instances(record)),
            View("heightfield", record => new Heightfield(record)),
            View("heightfield.points", record => new GroundPoints(record)),
            View("car", record => new Car(record)),
            View("coupler", record => new Coupler(record)),
            View("consist", record => new Consist(record)),

            View("railway", record => new Railway(record)),
            View("railway.station", record => new Station(record)),
            View("railway.service", record => new Service(record)),
            View("railway.section", record => new Section(record)),
            View("railway.signal", record => new Signal(record)),
            View("railway.beacon", record => new Beacon(record)),
            View("railway.switch", record => new Switch(record)),
            View("railway.sound", record => new TrackSound(record)),
            View("railway.marker", record => new Marker(record)),
            View("railway.point_of_interest", record => new PointOfInterest(record)),
            View("railway.ambience", record => new Ambience(record)),
            View("railway.background", record => new Background(record)),
            View("railway.points", record => new TrackPoints(record)),
            View("railway.conditions", record => new TrackConditions(record)),
            View("railway.aspects", record => new SectionAspects(record)),
            View("follower.step", record => new FollowerStep(record)),
            View("follower.cars", record => new CarPoses(record)),

            View("roads.lanes", record => new Lanes(record)),
            View("lanes.points", record => new LanePoints(record)),
            View("lanes.route", record => new LaneRoute(record)),

            View("scene.hits", record => new RayHits(record)),
            View("poses", record => new Poses(record)),
            View("stream.changes", record => new StreamChanges(record)),
            View("stream.mesh", record => new StreamMesh(record)),
            View("stream.batch", record => new StreamBatch(record)),
            View("stream.texture", record => new StreamTexture(record)),
            View("stream.block", record => new StreamBlock(record)),
            View("stream.part", record => new StreamPart(record)),
        };

        private static readonly Dictionary<string, Func<Record, Content>> Makers =
            All.ToDictionary(view => view.Type, view => view.Make);

        private static readonly Dictionary<Type, string> Types =
            All.ToDictionary(view => view.Class, view => view.Type);

        /// <summary>A subtype such as "object/animated" gets the class of its nearest parent.</summary>
        public static Content Make(Record record)
        {
            for (string type = record.Type; type.Length > 0; type = type[..Math.Max(type.LastIndexOf('/'), 0)])
            {
                if (Makers.TryGetValue(type, out Func<Record, Content> make)) return make(record);
            }
            return new Content(record);
        }

        /// <summary>The kind to ask loaders for. Null for any.</summary>
        public static string? KindOf<T>() => Types.TryGetValue(typeof(T), out string type) ? type.Split('/')[0] : null;

        /// <summary>Gives a result as the class that was asked for, or frees it and throws.</summary>
        public static T Expect<T>(Content? content) where T : Content
        {
            if (content is T expected) return expected;
            content?.Dispose();
            var reason = new Diagnostic($"the result is of type '{content?.Type}', where {typeof(T).Name} is needed");
            throw new WaysideException(Status.Invalid, reason, content?.Report);
        }

        private static (string, Type, Func<Record, Content>) View<T>(string type, Func<Record, T> make)
            where T : Content => (type, typeof(T), make);
    }
}
