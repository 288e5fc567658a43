#nullable enable
using System;

namespace Gouge
{
    /// <summary>Snow, sand or mud that keeps prints. Lengths are metres, and y is up.</summary>
    public sealed unsafe partial class SoftGround : Handle
    {
        internal SoftGround(NativeGround* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeGround* Raw => (NativeGround*)Address;

        public Grid Grid
        {
            get
            {
                Grid grid;
                Check(Native.gougeGround_GetGrid(Raw, &grid), this);
                return grid;
            }
        }

        /// <summary>Start from <see cref="GroundDef.Of"/>. The bare ground is flat, or else heights in rows of so many columns.</summary>
        public static SoftGround Create(GroundDef def, ReadOnlySpan<float> heights = default, int columns = 1)
        {
            if (columns < 1 || heights.Length % columns != 0)
            {
                throw new ArgumentException($"{heights.Length} heights do not make rows of {columns}", nameof(columns));
            }
            NativeGround* made;
            fixed (float* samples = heights)
            {
                def.heights = new Map { samples = samples, length = (nuint)heights.Length, width = columns };
                def.heights.height = heights.Length / columns;
                Check(Native.gougeCreateGround(&def, &made));
            }
            return new SoftGround(made);
        }

        /// <summary>From a whole save.</summary>
        public static SoftGround Decode(ReadOnlySpan<byte> save)
        {
            NativeGround* made;
            fixed (byte* bytes = save)
            {
                Check(Native.gougeDecodeGround(bytes, (nuint)save.Length, &made));
            }
            return new SoftGround(made);
        }

        /// <summary>Presses all the way from one pose to another. With a load in newtons, no deeper than the soil bears that.</summary>
        public void Press(Shape shape, Pose from, Pose to, float load = 0) =>
            Check(Native.gougeGround_Press(Raw, shape.Raw, from, to, load), this, shape);

        /// <summary>Takes away the soil over a swept shape, up to a capacity in cubic metres, and gives how much.</summary>
        public double Dig(Shape shape, Pose from, Pose to, double capacity)
        {
            double taken;
            Check(Native.gougeGround_Dig(Raw, shape.Raw, from, to, capacity, &taken), this, shape);
            return taken;
        }

        /// <summary>Pours cubic metres of soil into a cone.</summary>
        public void Dump(float x, float z, double volume) => Check(Native.gougeGround_Dump(Raw, x, z, volume), this);

        /// <summary>Heaps what a swept shape cuts before it, as a blade does.</summary>
        public void Push(Shape shape, Pose from, Pose to) =>
            Check(Native.gougeGround_Push(Raw, shape.Raw, from, to), this, shape);

        /// <summary>All are in metres a second.</summary>
        public void SetWeather(float snowfall = 0, float rain = 0, Vec2 wind = default) =>
            Check(Native.gougeGround_SetWeather(Raw, snowfall, rain, wind), this);

        /// <summary>Lets the weather act, and soil that is too steep slide. Call it each frame.</summary>
        public void Advance(float seconds) => Check(Native.gougeGround_Advance(Raw, seconds), this);

        public void Clear() => Check(Native.gougeGround_Clear(Raw), this);

        /// <summary>Of the surface with its prints. Outside the level, this and the next two give NaN.</summary>
        public float HeightAt(float x, float z)
        {
            float height;
            Check(Native.gougeGround_GetHeight(Raw, x, z, &height), this);
            return height;
        }

        public Vec3 NormalAt(float x, float z)
        {
            Vec3 normal;
            Check(Native.gougeGround_GetNormal(Raw, x, z, &normal), this);
            return normal;
        }

        /// <summary>How far the layer is pressed.</summary>
        public float DepthAt(float x, float z)
        {
            float depth;
            Check(Native.gougeGround_GetDepth(Raw, x, z, &depth), this);
            return depth;
        }

        public GroundHit? CastRay(Vec3 origin, Vec3 direction, float maxDistance)
        {
            GroundHit hit;
            Check(Native.gougeGround_CastRay(Raw, origin, direction, maxDistance, &hit), this);
            return hit.hit ? hit : null;
        }

        /// <summary>Row by row, at a spacing in texels that is a power of two.</summary>
        public void ReadHeights(Rect texels, int spacing, Span<float> into)
        {
            fixed (float* first = into)
            {
                Check(Native.gougeGround_ReadHeights(Raw, texels, spacing, first, (nuint)into.Length), this);
            }
        }

        public void ReadNormals(Rect texels, int spacing, Span<Vec3> into)
        {
            fixed (Vec3* first = into)
            {
                Check(Native.gougeGround_ReadNormals(Raw, texels, spacing, first, (nuint)into.Length), this);
            }
        }

        public void ReadDepths(Rect texels, int spacing, Span<float> into)
        {
            fixed (float* first = into)
            {
                Check(Native.gougeGround_ReadDepths(Raw, texels, spacing, first, (nuint)into.Length), this);
            }
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyGround((NativeGround*)held);
    }
}
