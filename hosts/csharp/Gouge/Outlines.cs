#nullable enable
using System;

namespace Gouge
{
    /// <summary>Traces a terrain into polygons for a physics engine, a region of 64 pixels a side at a time.</summary>
    public sealed unsafe class Outlines : Handle
    {
        internal Outlines(NativeOutlines* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeOutlines* Raw => (NativeOutlines*)Address;

        public static Outlines Create(float tolerance = 1, int maxCorners = 8, Filter filter = default)
        {
            OutlinesDef def = Native.gougeDefaultOutlinesDef();
            (def.tolerance, def.maxCorners, def.filter) = (tolerance, maxCorners, filter);
            NativeOutlines* made;
            Check(Native.gougeCreateOutlines(&def, &made));
            return new Outlines(made);
        }

        /// <summary>Catches up with a terrain, and gives the regions that changed, emptied ones included.</summary>
        public Rect[] Update(PixelTerrain terrain)
        {
            Check(Native.gougeOutlines_Update(Raw, terrain.Raw), this, terrain);
            return Collect<Rect>((items, capacity, count) => Native.gougeOutlines_GetChanged(Raw, items, capacity, count));
        }

        /// <summary>A region's polygons. They run clockwise on the screen, and holes the other way.</summary>
        public Vec2[][] Polygons(Rect region, OutlineForm form = OutlineForm.Pieces)
        {
            // Corners lie on the grid of pixels, so no polygon is smaller than half of one.
            const int MostPolygons = 2 * 64 * 64;
            int* sizes = stackalloc int[MostPolygons];
            nuint* sizeCount = stackalloc nuint[1];
            Vec2[] corners = Collect<Vec2>((items, capacity, count) =>
                Native.gougeOutlines_GetPolygons(Raw, region, (int)form, items, capacity, count, sizes, MostPolygons, sizeCount));
            Vec2[][] polygons = new Vec2[(int)*sizeCount][];
            for (int index = 0, start = 0; index < polygons.Length; start += sizes[index++])
            {
                polygons[index] = corners.AsSpan(start, sizes[index]).ToArray();
            }
            return polygons;
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyOutlines((NativeOutlines*)held);
    }
}
