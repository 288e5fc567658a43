#nullable enable
using System;
using System.Text;

namespace Gouge
{
    /// <summary>Destructible land. x runs right and y down, in pixels from the top left corner.</summary>
    public sealed unsafe partial class PixelTerrain : Handle
    {
        internal PixelTerrain(NativeTerrain* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeTerrain* Raw => (NativeTerrain*)Address;

        public Rect Bounds
        {
            get
            {
                Rect bounds;
                Check(Native.gougeTerrain_GetBounds(Raw, &bounds), this);
                return bounds;
            }
        }

        /// <summary>An empty level, or one that is all land of a colour.</summary>
        public static PixelTerrain Create(int width, int height, Colour solid = default)
        {
            TerrainDef def = Native.gougeDefaultTerrainDef();
            (def.width, def.height, def.solid) = (width, height, solid);
            NativeTerrain* made;
            Check(Native.gougeCreateTerrain(&def, &made));
            return new PixelTerrain(made);
        }

        /// <summary>Land wherever a picture's alpha is 128 or more, and rock where a second one's is.</summary>
        public static PixelTerrain FromRgba(ReadOnlySpan<byte> rgba, int width, int height, ReadOnlySpan<byte> rock = default)
        {
            TerrainDef def = Native.gougeDefaultTerrainDef();
            NativeTerrain* made;
            fixed (byte* landPixels = rgba, rockPixels = rock)
            {
                def.destructible = new Image(landPixels, rgba.Length, width, height);
                def.indestructible = new Image(rockPixels, rock.Length, width, height);
                Check(Native.gougeCreateTerrain(&def, &made));
            }
            return new PixelTerrain(made);
        }

        /// <summary>A picture, a save or another game's level, which may be a folder.</summary>
        public static PixelTerrain Open(string path, Black black = Black.Unsaid)
        {
            LevelDef def = Native.gougeDefaultLevelDef();
            def.black = (int)black;
            NativeTerrain* made;
            fixed (byte* utf8 = Encoding.UTF8.GetBytes(path + '\0'))
            {
                Check(Native.gougeOpenTerrain(utf8, &def, &made));
            }
            return new PixelTerrain(made);
        }

        /// <summary>The same, from a file's bytes.</summary>
        public static PixelTerrain Decode(ReadOnlySpan<byte> file, Black black = Black.Unsaid)
        {
            LevelDef def = Native.gougeDefaultLevelDef();
            def.black = (int)black;
            NativeTerrain* made;
            fixed (byte* bytes = file)
            {
                Check(Native.gougeDecodeTerrain(bytes, (nuint)file.Length, &def, &made));
            }
            return new PixelTerrain(made);
        }

        /// <summary>Makes walls of these sides.</summary>
        public void SetEdges(Side solid) => Check(Native.gougeTerrain_SetEdges(Raw, (int)solid), this);

        public void SetHardness(Material material, byte hardness) =>
            Check(Native.gougeTerrain_SetHardness(Raw, checked((byte)material), hardness), this);

        /// <summary>Empties the destructible pixels under a brush.</summary>
        public Report Carve(Brush brush, int x, int y)
        {
            Report report;
            Check(Native.gougeTerrain_Carve(Raw, brush.Raw, x, y, &report), this, brush);
            return report;
        }

        /// <summary>Any edit. Start from <see cref="EditDef.Of"/>.</summary>
        public Report Apply(Brush brush, int x, int y, EditDef edit)
        {
            Report report;
            Check(Native.gougeTerrain_Edit(Raw, brush.Raw, x, y, &edit, &report), this, brush);
            return report;
        }

        /// <summary>The pixels that the last <see cref="Apply"/> removed, if it was to keep them.</summary>
        public Speck[] Debris() => Collect<Speck>(
            (items, capacity, count) => Native.gougeTerrain_GetDebris(Raw, items, capacity, count));

        /// <summary>Four bytes a pixel, row by row.</summary>
        public void ReadRgba(Rect rect, Span<byte> into)
        {
            fixed (byte* bytes = into)
            {
                Check(Native.gougeTerrain_ReadRgba(Raw, rect, bytes, (nuint)into.Length), this);
            }
        }

        /// <summary>A byte a pixel: 0 for empty, 1 for destructible and 2 for rock.</summary>
        public void ReadSolidity(Rect rect, Span<byte> into)
        {
            fixed (byte* bytes = into)
            {
                Check(Native.gougeTerrain_ReadSolidity(Raw, rect, bytes, (nuint)into.Length), this);
            }
        }

        public void ReadMaterials(Rect rect, Span<byte> into)
        {
            fixed (byte* bytes = into)
            {
                Check(Native.gougeTerrain_ReadMaterials(Raw, rect, bytes, (nuint)into.Length), this);
            }
        }

        /// <summary>Writes what the three reads give. What you leave out stays as it is.</summary>
        public Report Write(
            Rect rect, ReadOnlySpan<byte> rgba = default, ReadOnlySpan<byte> solidity = default, ReadOnlySpan<byte> materials = default)
        {
            Report report;
            fixed (byte* colours = rgba, layers = solidity, ids = materials)
            {
                Pixels pixels = new Pixels { rgba = colours, solidity = layers, materials = ids };
                pixels.rgbaLength = (nuint)rgba.Length;
                pixels.solidityLength = (nuint)solidity.Length;
                pixels.materialsLength = (nuint)materials.Length;
                Check(Native.gougeTerrain_Write(Raw, rect, &pixels, &report), this);
            }
            return report;
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyTerrain((NativeTerrain*)held);
    }
}
