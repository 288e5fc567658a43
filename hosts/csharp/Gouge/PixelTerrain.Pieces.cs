#nullable enable
using System.Collections.Generic;

namespace Gouge
{
    public sealed unsafe partial class PixelTerrain
    {
        /// <summary>Lifts out the land in and next to a rectangle that nothing holds up, and says where each piece lay.</summary>
        public IReadOnlyList<(PixelTerrain Piece, Rect Lay)> DetachIslands(Rect around, Side anchors = Side.Bottom, int maxArea = 0)
        {
            AnchorsDef def = Native.gougeDefaultAnchorsDef();
            (def.sides, def.maxArea) = ((int)anchors, maxArea);
            NativeIslands* made;
            Check(Native.gougeTerrain_FindIslands(Raw, around, &def, &made), this);
            NativeIslands* islands = made;
            try
            {
                Island[] all = Collect<Island>((items, capacity, count) => Native.gougeIslands_GetAll(islands, items, capacity, count));
                List<(PixelTerrain, Rect)> pieces = new List<(PixelTerrain, Rect)>();
                for (int index = 0; index < all.Length; index++)
                {
                    NativeTerrain* piece;
                    Rect lay;
                    Check(Native.gougeTerrain_Detach(Raw, islands, (nuint)index, &piece, &lay), this);
                    pieces.Add((new PixelTerrain(piece), lay));
                }
                return pieces;
            }
            finally
            {
                Native.gougeDestroyIslands(islands);
            }
        }

        /// <summary>Writes a piece into the empty pixels, with its top left corner here and turned clockwise about that.</summary>
        public Report Stamp(PixelTerrain piece, Vec2 corner, float radians)
        {
            Report report;
            Check(Native.gougeTerrain_Stamp(Raw, piece.Raw, corner, radians, &report), this, piece);
            return report;
        }
    }
}
