using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using Gouge;

// It needs pinned.txt in its working folder, and has no unsafe code, as a game would have none.
internal static class Program
{
    private static readonly Colour Brown = new Colour(120, 80, 40);

    private static void Main()
    {
        PinnedHashes();
        PixelsAndQueries();
        OutlinesAndPieces();
        Sharing();
        SoilBearsAWheel();
        Refusals();
        Console.WriteLine("Gouge passes its C# tests.");
    }

    private static void Check(bool isTrue, [CallerLineNumber] int line = 0)
    {
        if (!isTrue)
        {
            throw new InvalidOperationException($"Line {line} is not so.");
        }
    }

    private static void Pinned(string name, ulong hash) => Check(File.ReadLines("pinned.txt").Contains($"{name} {hash:x16}"));

    private static T Thrown<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
    }

    private static void PinnedHashes()
    {
        using var terrain = PixelTerrain.Create(512, 384, Brown);
        for (int i = 0; i < 40; i++)
        {
            // These brushes are left to the collector.
            terrain.Carve(Brush.Circle(5 + i % 20), 37 * i % 512, 53 * i % 384);
            GC.Collect();
        }
        var blast = EditDef.Of(EditKind.Carve);
        (blast.rimWidth, blast.specks) = (4, 8);
        terrain.Apply(Brush.Explosion(64), 256, 100, blast);
        var fill = EditDef.Of(EditKind.Fill);
        fill.colour = new Colour(170, 120, 70);
        terrain.Apply(Brush.Rectangle(60, 12).Turned(0.5f), 256, 100, fill);
        Pinned("edits", terrain.Hash());

        terrain.SetEdges(Side.All);
        terrain.AddPresets();
        terrain.Carve(Brush.Circle(90), 256, 220);
        terrain.Pour(Brush.Circle(25), 230, 170, Material.Sand);
        terrain.Pour(Brush.Circle(20), 290, 180, Material.Water);
        Check(Enumerable.Range(0, 120).Sum(_ => terrain.Step().moved) > 0);
        Pinned("living", terrain.Hash());

        using var ground = SoftGround.Create(GroundDef.Of(new Vector2(16, 16)));
        ground.Press(Shape.Sphere(0.25f), new Pose(4, 0.375f, 4), new Pose(4, 0.375f, 4));
        ground.Press(Shape.Wheel(0.5f, 0.25f), new Pose(8, 0.625f, 2), new Pose(8, 0.625f, 12));
        Pinned("presses", ground.Hash());
    }

    private static void PixelsAndQueries()
    {
        // Land from y = 50 down.
        byte[] rgba = Enumerable.Range(0, 4 * 100 * 100).Select(i => (byte)(i >= 4 * 100 * 50 ? 200 : 0)).ToArray();
        using var terrain = PixelTerrain.FromRgba(rgba, 100, 100);
        Span<byte> read = new byte[rgba.Length];
        terrain.ReadRgba(terrain.Bounds, read);
        Check(read.SequenceEqual(rgba) && terrain.IsSolid(5, 50) && !terrain.IsSolid(5, 49));
        Check(terrain.CastRay(new Vec2(20, 0), Vector2.UnitY, 99)?.distance == 50);
        Check(terrain.CastRay(new Vec2(20, 0), Vector2.UnitY, 99, default(Filter).Without(Material.Plain)) == null);
        Check(Math.Abs(terrain.Sweep(new Collider { radius = 5 }, new Vec2(20, 0), new Vec2(20, 90)).Value.position.y - 45) < 0.1);
        Check(terrain.CountOverlap(new Collider { half = new Vec2(5, 5) }, new Vec2(50, 50)) == 50);
        Check(terrain.Move(MoverDef.Of(new Vec2(8, 10)), new Vec2(50, 30), new Vec2(0, 60), 1).onGround);
        Check(terrain.Fly(ProjectileDef.Of(2), new Vec2(50, 30), new Vec2(0, 200), 0.1f).hit.point.y == 50);

        var keeping = EditDef.Of(EditKind.Carve);
        keeping.keepsDebris = true;
        Check(terrain.Apply(Brush.Rectangle(40, 30), 50, 75, keeping).removed == 1200 && terrain.Debris().Length == 1200);
        Check(terrain.Write(new Rect(0, 0, 2, 1), solidity: new byte[] { 2, 0 }).added == 1);
        Check(terrain.PixelAt(0, 0).layer == (int)Layer.Indestructible);
    }

    private static float TwiceArea(Vec2[] corners) =>
        corners.Zip(corners.Skip(1).Append(corners[0]), (a, b) => a.x * b.y - a.y * b.x).Sum();

    private static void OutlinesAndPieces()
    {
        using var terrain = PixelTerrain.Create(100, 200, Brown);
        Report cut = terrain.Carve(Brush.Rectangle(300, 20), 50, 60);
        int hole = terrain.Carve(Brush.Circle(30), 50, 130).removed;
        var (piece, lay) = terrain.DetachIslands(cut.bounds).Single();
        Check(lay.Equals(new Rect(0, 0, 100, 50)) && !terrain.IsSolid(5, 5));

        using var outlines = Outlines.Create(tolerance: 0);
        Check(outlines.Update(terrain).SelectMany(region => outlines.Polygons(region)).Sum(TwiceArea) == 2 * (13000 - hole));
        Check(terrain.Stamp(piece, new Vec2(0, 20), 0).added == 5000);
    }

    private static void Sharing()
    {
        // Noise, so that the save is longer than the buffer that is first lent for it.
        byte[] noise = new byte[4 * 700 * 700];
        new Random(1).NextBytes(noise);
        using var terrain = PixelTerrain.FromRgba(noise, 700, 700);
        using var level = terrain.Snapshot();
        File.WriteAllBytes("é.gouge", terrain.Save());
        using var peer = PixelTerrain.Open("é.gouge");
        using ChangeCursor sent = terrain.CreateCursor(), drawn = ChangeCursor.Create();
        Check(terrain.Changes(drawn, out bool isWhole).Length == 11 * 11 && isWhole);

        terrain.Carve(Brush.Circle(9), 30, 30);
        Check(terrain.Changes(drawn, out isWhole).Length == 1 && !isWhole);
        peer.ApplyDelta(terrain.TakeDelta(sent));
        Check(peer.Hash() == terrain.Hash() && peer.Hash() != level.Hash());
        byte[] difference = terrain.Save(level);
        terrain.Restore(level);
        Check(terrain.Hash() == level.Hash());
        terrain.Resume(difference);
        Check(terrain.Hash() == peer.Hash());
    }

    private static void SoilBearsAWheel()
    {
        using var ground = SoftGround.Create(GroundDef.Of(new Vec2(50, 50), Soil.Sand), new float[] { 2, 2, 2, 2 }, 2);
        var def = ContactDef.Of(400);
        def.travel = 0.25f;
        using var wheel = Contact.Create(Shape.Wheel(0.45f, 0.35f), def);
        Vector3 position = new Vector3(25, 2.7f, 10), velocity = Vector3.Zero;
        for (int step = 0; step < 240; step++)
        {
            var motion = new Motion { pose = new Pose(position, Quaternion.Identity), velocity = velocity, isDriven = true, torque = 700 };
            velocity += ((Vector3)wheel.Step(ground, motion, 1 / 60f).force / 400 - 9.81f * Vector3.UnitY) / 60;
            position += velocity / 60;
        }
        Check(position.Z > 14 && ground.DepthAt(25, 12) > 0.05 && ground.HeightAt(25, 12) < 2.27);
        float[] heights = new float[4];
        ground.ReadHeights(new Rect(0, 0, 8, 8), 4, heights);
        Check(heights.All(height => Math.Abs(height - 2.3) < 1e-4));
        Check(SoftGround.Decode(ground.Save()).Hash() == ground.Hash());
    }

    private static void Refusals()
    {
        var terrain = PixelTerrain.Create(64, 64, Brown);
        Check(Thrown<GougeException>(() => terrain.ReadRgba(terrain.Bounds, new byte[5])).Status == Status.ShortBuffer);
        Check(Thrown<GougeException>(() => PixelTerrain.Open("nö.png")).Message.Contains("nö.png"));
        Check(Thrown<GougeException>(() => terrain.Apply(Brush.Circle(1), 0, 0, default)).Status == Status.Invalid);
        Check(Thrown<GougeException>(() => terrain.ApplyDelta(default)).Status == Status.Malformed);
        terrain.Dispose();
        terrain.Dispose();
        Check(Thrown<ObjectDisposedException>(() => terrain.Hash()).ObjectName == "PixelTerrain");
    }
}
