#nullable enable
using System;

namespace Gouge
{
    /// <summary>A solid that presses soft ground. Lengths are metres.</summary>
    public sealed unsafe class Shape : Handle
    {
        internal Shape(NativeShape* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeShape* Raw => (NativeShape*)Address;

        public static Shape Sphere(float radius)
        {
            NativeShape* made;
            Check(Native.gougeCreateSphere(radius, &made));
            return new Shape(made);
        }

        /// <summary>Along its own y.</summary>
        public static Shape Capsule(float radius, float halfLength)
        {
            NativeShape* made;
            Check(Native.gougeCreateCapsule(radius, halfLength, &made));
            return new Shape(made);
        }

        public static Shape Box(Vec3 halfExtents)
        {
            NativeShape* made;
            Check(Native.gougeCreateBox(halfExtents, &made));
            return new Shape(made);
        }

        /// <summary>With its axle along its own x.</summary>
        public static Shape Wheel(float radius, float width)
        {
            NativeShape* made;
            Check(Native.gougeCreateWheel(radius, width, &made));
            return new Shape(made);
        }

        /// <summary>A sole in its own xz plane, whose opaque pixels press.</summary>
        public static Shape Stamp(ReadOnlySpan<byte> rgba, int width, int height, Vec2 size)
        {
            NativeShape* made;
            fixed (byte* pixels = rgba)
            {
                Check(Native.gougeCreateStamp(new Image(pixels, rgba.Length, width, height), size, &made));
            }
            return new Shape(made);
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyShape((NativeShape*)held);
    }
}
