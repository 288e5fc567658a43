#nullable enable
using System;

namespace Gouge
{
    /// <summary>The pixels that an edit covers, measured from its position. Keep those that you use again.</summary>
    public sealed unsafe class Brush : Handle
    {
        internal Brush(NativeBrush* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeBrush* Raw => (NativeBrush*)Address;

        public static Brush Circle(int radius)
        {
            NativeBrush* made;
            Check(Native.gougeCreateCircleBrush(radius, &made));
            return new Brush(made);
        }

        public static Brush Rectangle(int width, int height)
        {
            NativeBrush* made;
            Check(Native.gougeCreateRectangleBrush(width, height, &made));
            return new Brush(made);
        }

        /// <summary>A tunnel from the position to an offset from it.</summary>
        public static Brush Capsule(int dx, int dy, int radius)
        {
            NativeBrush* made;
            Check(Native.gougeCreateCapsuleBrush(dx, dy, radius, &made));
            return new Brush(made);
        }

        /// <summary>A ragged crater, so many pixels wide.</summary>
        public static Brush Explosion(int side)
        {
            NativeBrush* made;
            Check(Native.gougeCreateExplosionBrush(side, &made));
            return new Brush(made);
        }

        public static Brush Polygon(ReadOnlySpan<Vec2> corners)
        {
            NativeBrush* made;
            fixed (Vec2* first = corners)
            {
                Check(Native.gougeCreatePolygonBrush(first, (nuint)corners.Length, &made));
            }
            return new Brush(made);
        }

        public static Brush FromRgba(ReadOnlySpan<byte> rgba, int width, int height, Cover cover = Cover.Alpha)
        {
            NativeBrush* made;
            fixed (byte* pixels = rgba)
            {
                Check(Native.gougeCreateImageBrush(new Image(pixels, rgba.Length, width, height), (int)cover, 128, &made));
            }
            return new Brush(made);
        }

        /// <summary>A new brush, turned clockwise and scaled.</summary>
        public Brush Turned(float radians, float scale = 1)
        {
            NativeBrush* made;
            Check(Native.gougeCreateTurnedBrush(Raw, radians, scale, &made), this);
            return new Brush(made);
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyBrush((NativeBrush*)held);
    }
}
