#nullable enable

namespace Gouge
{
    /// <summary>Remembers how much of a terrain or a ground one reader, or one peer, has seen.</summary>
    public sealed unsafe class ChangeCursor : Handle
    {
        internal ChangeCursor(NativeCursor* made) : base(made) { }

        /// <summary>For the calls of <see cref="Native"/>. Keep this object alive while you use it.</summary>
        public NativeCursor* Raw => (NativeCursor*)Address;

        /// <summary>One that has seen nothing.</summary>
        public static ChangeCursor Create()
        {
            NativeCursor* made;
            Check(Native.gougeCreateCursor(&made));
            return new ChangeCursor(made);
        }

        private protected override void Destroy(void* held) => Native.gougeDestroyCursor((NativeCursor*)held);
    }
}
