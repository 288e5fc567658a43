#nullable enable
using System.Numerics;

namespace Gouge
{
    // Constructors and defaults for the structs of Native.g.cs.

    public partial struct Vec2
    {
        public Vec2(float x, float y) =>
            (this.x, this.y) = (x, y);

        public static implicit operator Vec2(Vector2 value) => new Vec2(value.X, value.Y);

        public static implicit operator Vector2(Vec2 value) => new Vector2(value.x, value.y);
    }

    public partial struct Vec3
    {
        public Vec3(float x, float y, float z) =>
            (this.x, this.y, this.z) = (x, y, z);

        public static implicit operator Vec3(Vector3 value) => new Vec3(value.X, value.Y, value.Z);

        public static implicit operator Vector3(Vec3 value) => new Vector3(value.x, value.y, value.z);
    }

    public partial struct Quat
    {
        public Quat(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);

        public static implicit operator Quat(Quaternion value) => new Quat(value.X, value.Y, value.Z, value.W);

        public static implicit operator Quaternion(Quat value) => new Quaternion(value.x, value.y, value.z, value.w);
    }

    public partial struct Rect
    {
        public Rect(int x, int y, int width, int height) =>
            (this.x, this.y, this.width, this.height) = (x, y, width, height);
    }

    public partial struct Colour
    {
        public Colour(byte r, byte g, byte b, byte a = 255) =>
            (this.r, this.g, this.b, this.a) = (r, g, b, a);
    }

    public partial struct Pose
    {
        public Pose(Vec3 position, Quat rotation) => (this.position, this.rotation) = (position, rotation);

        public Pose(float x, float y, float z) : this(new Vec3(x, y, z), Quaternion.Identity) { }
    }

    public unsafe partial struct Image
    {
        internal Image(byte* rgba, int length, int width, int height)
        {
            this.rgba = rgba;
            (this.length, this.width, this.height) = ((nuint)length, width, height);
        }
    }

    public unsafe partial struct Filter
    {
        /// <summary>A copy that passes through a material.</summary>
        public readonly Filter Without(Material material)
        {
            Filter copy = this;
            byte id = checked((byte)material);
            copy.ignored[id / 64] |= 1UL << (id % 64);
            return copy;
        }
    }

    public partial struct EditDef
    {
        public static EditDef Of(EditKind kind)
        {
            EditDef def = Native.gougeDefaultEditDef();
            def.kind = (int)kind;
            return def;
        }
    }

    public partial struct MoverDef
    {
        public static MoverDef Of(Vec2 size) => Native.gougeDefaultMoverDef(size);
    }

    public partial struct ProjectileDef
    {
        public static ProjectileDef Of(float radius) => Native.gougeDefaultProjectileDef(radius);
    }

    public partial struct SubstanceDef
    {
        public static SubstanceDef Of(Material preset) => Native.gougeDefaultSubstanceDef((int)preset);
    }

    public partial struct ContactDef
    {
        public static ContactDef Of(float kilograms) => Native.gougeDefaultContactDef(kilograms);
    }

    public partial struct GroundDef
    {
        public static GroundDef Of(Vec2 size, Soil soil = Soil.Plain)
        {
            GroundDef def = Native.gougeDefaultGroundDef();
            (def.size, def.soil) = (size, Native.gougeDefaultSoilDef((int)soil));
            return def;
        }
    }
}
