#nullable enable

namespace Gouge
{
    public sealed unsafe partial class PixelTerrain
    {
        public bool IsSolid(int x, int y)
        {
            bool isSolid;
            Check(Native.gougeTerrain_IsSolid(Raw, x, y, &isSolid), this);
            return isSolid;
        }

        public Pixel PixelAt(int x, int y)
        {
            Pixel pixel;
            Check(Native.gougeTerrain_GetPixel(Raw, x, y, &pixel), this);
            return pixel;
        }

        public Hit? CastRay(Vec2 origin, Vec2 direction, float maxDistance, Filter filter = default)
        {
            Hit hit;
            Check(Native.gougeTerrain_CastRay(Raw, &filter, origin, direction, maxDistance, &hit), this);
            return hit.hit ? hit : null;
        }

        /// <summary>Where a moving shape first touches land.</summary>
        public Hit? Sweep(Collider collider, Vec2 from, Vec2 to, Filter filter = default)
        {
            Hit hit;
            Check(Native.gougeTerrain_Sweep(Raw, &filter, collider, from, to, &hit), this);
            return hit.hit ? hit : null;
        }

        /// <summary>How many solid pixels a shape covers.</summary>
        public int CountOverlap(Collider collider, Vec2 at, Filter filter = default)
        {
            int pixels;
            Check(Native.gougeTerrain_CountOverlap(Raw, &filter, collider, at, &pixels), this);
            return pixels;
        }

        /// <summary>One step of a character that walks, climbs steps and slides along walls.</summary>
        public Moved Move(MoverDef mover, Vec2 position, Vec2 velocity, float seconds, Filter filter = default)
        {
            Moved moved;
            Check(Native.gougeTerrain_Move(Raw, &filter, &mover, position, velocity, seconds, &moved), this);
            return moved;
        }

        /// <summary>One step of something that bounces.</summary>
        public Flight Fly(ProjectileDef projectile, Vec2 position, Vec2 velocity, float seconds, Filter filter = default)
        {
            Flight flight;
            Check(Native.gougeTerrain_Fly(Raw, &filter, &projectile, position, velocity, seconds, &flight), this);
            return flight;
        }
    }
}
