// Scenes, streams and animators.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading.Tasks;
using static Wayside.Testing.Check;
using static Wayside.Testing.Support;

namespace Wayside.Testing
{
    internal static class SceneTests
    {
        private const string Moving = "[Object]\nStates = square.csv\nTranslateXFunction = time\n" +
            "TranslateYFunction = speed[2]\nTextureShiftXFunction = 0.25\n" +
            "[Sound]\nFileName = a.wav\nPosition = 1, 2, 3\nPitch = 2\nRadius = 9\nVolume = 0.5\n";

        public static void ASceneSeesWhatIsInReachInsideTheFrustumAndOnTheTrack()
        {
            using Scene scene = ThreeSquares();
            var camera = new Vec3d(500, 0, 0);
            Are(scene.VisibleObjects(camera).OrderBy(id => id), 0u, 1u);
            Plane[] frustum = { default, default, default, default, default, new Plane(new Vec3d(1, 0, 0), -500) };
            Are(scene.VisibleObjects(camera, frustum), 1u);
            Are(scene.VisibleObjects(camera, trackStart: 100, trackEnd: 200), 0u);
            scene.SetViewingDistance(2000);
            Are(scene.VisibleObjects(camera, frustum).OrderBy(id => id), 1u, 2u);
            Throws<ArgumentException>(() => scene.VisibleObjects(camera, new Plane[7]));
        }

        public static void ObjectsAreAddedMovedAndRemoved()
        {
            using var scene = new Scene();
            var here = new Box(new Vec3d(10, 0, 10), new Vec3d(11, 1, 11));
            var there = new Box(new Vec3d(50, 0, 10), new Vec3d(51, 1, 11));
            uint[] added = scene.Add(new[] { here });
            Are(scene.ObjectsIn(here), added.Single());
            scene.Move(added, new[] { there });
            Are(scene.ObjectsIn(here));
            Are(scene.ObjectsIn(there), added);
            Throws<ArgumentException>(() => scene.Move(added, new[] { here, there }));
            scene.Remove(added);
            Are(scene.ObjectsIn(there));
            Throws<WaysideException>(() => scene.Remove(added));
        }

        public static void RaysHitTrianglesOrNothing()
        {
            using Scene scene = ThreeSquares();
            (Vec3d above, Vec3d down) = (new Vec3d(1000.5, 4, 0), new Vec3d(0, -2, 0));
            using RayHits hits = scene.CastRay(new[] { new Ray(above, down), new Ray(above, down, 3) });
            Are(hits.Objects, 1u, RayHits.None);
            That(hits.Triangles[0] < 2 && double.IsNaN(hits.Distances[1]));
            Near(hits.Distances[0], 4);
            Near(hits.Positions[0], 1000.5, 0, 0);
            Near(hits.Normals[0], 0, 1, 0);
        }

        public static async Task AStreamHandsOverWhatIsNearAndTakesItBack()
        {
            MemoryFiles files = ThreeOf("square.csv", Square + "SetColor, 255, 0, 0\nLoadTexture, brick.png\n" +
                "SetTextureCoordinates, 0, 3, 4\n");
            files.All["/brick.png"] = File.ReadAllBytes("sdk/samples/hut/brick.png");
            using Host host = MakeHost(files);
            var settings = new StreamSettings
            {
                ViewingDistance = 100,
                LargestTexture = 2,
                BlockSize = 50,
                Margin = 0,
                BudgetBytes = 1L << 32,
                BytesPerUpdate = 1 << 20,
                TerrainDetail = 0.01,
                PassDxt = true,
                Premultiply = false,
            };
            using Stream stream = await Stream.CreateAsync(host, host.Load<World>("three.wayside.json"), settings);
            Equal(stream.Instances.Placements.Count, 3);
            List<StreamChanges> all = Everything(stream, new Vec3d(2000, 0, 0));
            That(all[^1].Blocks == 1 && all[^1].BlocksLeftOut == 0 && all[^1].Bytes > 0);

            StreamMesh mesh = all.SelectMany(each => each.Meshes).Single();
            StreamBlock block = all.SelectMany(each => each.Entered).Single();
            StreamPart part = block.Parts.Single();
            Equal((part.Object, part.Animated, part.Meshes.Single(), block.Terrain), (null, false, mesh.Id, false));
            Near(block.Bounds.Max, 2001, 0, 1, 0.01);
            Near(part.Transform.Point(mesh.Bounds.Min), 1999, 0, -1, 0.01);
            Equal((mesh.Triangles.Count, mesh.Normals[0], mesh.Failed), (2, Vector3.UnitY, false));
            That(mesh.Uvs.Contains(new Vector2(3, 4)) && mesh.Positions.Count == mesh.Uvs.Count);
            StreamBatch batch = mesh.Batches.Single();
            Are(batch.Runs.Select(run => (run.Object, run.First, run.Count)), (2u, 0, 2));
            Near(batch.Spheres.Single().W, Math.Sqrt(2), 0.01);
            Equal((batch.Material.Color, batch.NightTexture, batch.LightMap), (new Vector4(1, 0, 0, 1), null, null));

            StreamTexture texture = all.SelectMany(each => each.Textures).Single();
            Equal((texture.Id, texture.Format, texture.Coverage),
                (batch.Texture!.Value, TextureFormat.Rgba8, Coverage.Solid));
            Are(texture.Levels.Select(mip => (mip.Frame, mip.Level, mip.Width, mip.Height, mip.Offset, mip.Size)),
                (0, 0, 2, 2, 0, 16), (0, 1, 1, 1, 16, 4));
            Equal(texture.Data.Count, 20);

            using StreamChanges away = stream.Update(new Vec3d(5000, 0, 0), new Vec3d(5000, 9, 0));
            Are(away.Left, block.Id);
            That(away.Freed.Contains(mesh.Id));
            stream.SetViewingDistance(3500);
            Equal(Everything(stream, new Vec3d(5000, 0, 0))[^1].Blocks, 1);
        }

        public static void WhatIsPinnedComesWhereverTheCameraIs()
        {
            MemoryFiles files = ThreeOf("square.csv", Square);
            files["/broken.png"] = "no picture";
            using Host host = MakeHost(files);
            using var stream = new Stream(host, host.Load<World>("three.wayside.json"));
            var away = new Vec3d(9000, 0, 0);
            uint id = stream.Pin(host.RegisterContent(new Request("broken.png") { Kind = "texture" }));
            List<StreamChanges> all = Everything(stream, away);
            Are(all.SelectMany(each => each.Textures).Select(each => (each.Id, each.Failed)), (id, true));
            Has(all.SelectMany(each => each.Diagnostics).Single().ToString(), "broken.png");
            stream.Unpin(id);
            Are(stream.Update(away).Freed, id);
            Throws<ObjectDisposedException>(() => stream.Complete(away).Last().Freed);
        }

        public static void AnAnimatorPlaysEachCopyWithItsOwnValues()
        {
            using Host host = MakeHost(MovingFiles());
            using Object animated = host.Load<Object>("moving.animated");
            Equal(animated.Type, "object/animated");
            using var animator = new Animator(host, animated, copies: 2);
            Are(animator.Variables, "time", "speed");
            using Poses each = animator.Update(
                0.1, new double[] { 3, 1, 5, 1 }, (copy, name, index) => 100 * copy + 10 * name.Length + index);
            Are(each.Transforms.Select(pose => pose.Origin), new Vec3d(3, 52, 0), new Vec3d(5, 152, 0));
            Are(each.Copies, 0u, 1u);
            Equal((each.TextureShifts[1], each.TrackOffsets[1], each.TextureOverrides[1]), (new Vec2d(0.25, 0), 0, ""));
            Equal(animator.Objects[(int)each.Objects[1]].Mesh!.Triangles.Count, 2);
            Equal((each.VoiceSounds[1].Source, each.VoiceCopies[1], each.VoiceLoops[1]), ("/a.wav", 1u, true));
            Equal((each.VoiceVolumes[1], each.VoicePitches[1], each.VoiceRadii[1]), (0.5, 2, 9));
            Equal((each.VoiceNumbers[1], each.VoiceTrackOffsets[1]), (each.VoiceNumbers[0], 0));
            Near(each.VoicePositions[1], 1, 2, -3);

            Near(animator.Update(0.1, new double[] { 3, 1 }).Transforms[1].Origin, 3, 1, 0);
            Fails(Status.Invalid, "2 variables and 2 copies", () => animator.Update(0.1, new double[3]));
            Throws<FormatException>(() =>
                animator.Update(0.1, new double[2], (_, _, _) => throw new FormatException()));
            Fails(Status.Invalid, "'copies'", () => new Animator(host, animated, -1).Dispose());
        }

        public static void AnAnimatorPlaysAPartOfAStream()
        {
            using Host host = MakeHost(MovingFiles());
            using var stream = new Stream(host, host.Load<World>("three.wayside.json"));
            StreamPart part = Everything(stream, default).SelectMany(each => each.Entered).Single().Parts.Single();
            Equal((part.Animated, part.Object), (true, 0u));
            using Animator animator = stream.Animate(part);
            Equal(animator.Objects.Count, part.Meshes.Count);
            Near(animator.Update(0, new double[] { 15, 2 }).Transforms[0].Origin, 15, 2, 0);
        }

        private static Scene ThreeSquares()
        {
            using Host host = MakeHost(ThreeOf("square.csv", Square));
            using Instances instances = host.Traverse(host.Load<World>("three.wayside.json"));
            return new Scene(instances, new SceneSettings { ViewingDistance = 501, BlockSize = 10 });
        }

        private static MemoryFiles MovingFiles()
        {
            MemoryFiles files = ThreeOf("moving.animated", Moving);
            files["/square.csv"] = Square;
            files.All["/a.wav"] = Wav(0, 0);
            return files;
        }

        private static List<StreamChanges> Everything(Stream stream, Vec3d position) =>
            stream.Complete(position).Select(changes => changes.Retain()).ToList();
    }
}
