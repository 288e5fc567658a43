#nullable enable

namespace Gouge
{
    /// <summary>A wheel, a track, a foot or a blade. Each step it deforms the ground, and gives the force to apply.</summary>
    public sealed unsafe class Contact : Handle
    {
        internal Contact(NativeContact* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeContact* Raw => (NativeContact*)Address;

        /// <summary>Start from <see cref="ContactDef.Of"/>.</summary>
        public static Contact Create(Shape shape, ContactDef def)
        {
            NativeContact* made;
            Check(Native.gougeCreateContact(shape.Raw, &def, &made), shape);
            return new Contact(made);
        }

        /// <summary>Call it in each step of your physics, before that integrates.</summary>
        public Felt Step(SoftGround ground, Motion motion, float seconds)
        {
            Felt felt;
            Check(Native.gougeContact_Step(Raw, ground.Raw, &motion, seconds, &felt), this, ground);
            return felt;
        }

        /// <summary>Its next step leaves no trail from the last.</summary>
        public void Teleport() => Check(Native.gougeContact_Teleport(Raw), this);

        /// <summary>A copy, to keep beside a ground's snapshot.</summary>
        public Contact Snapshot()
        {
            NativeContact* made;
            Check(Native.gougeContact_CreateSnapshot(Raw, &made), this);
            return new Contact(made);
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyContact((NativeContact*)held);
    }
}
