#nullable enable
using System;

namespace Gouge
{
    public sealed unsafe partial class SoftGround
    {
        /// <summary>It depends on the content alone, and is the same on every machine.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.gougeGround_GetHash(Raw, &hash), this);
            return hash;
        }

        /// <summary>A cheap copy, which shares every tile until one side changes it.</summary>
        public SoftGround Snapshot()
        {
            NativeGround* made;
            Check(Native.gougeGround_CreateSnapshot(Raw, &made), this);
            return new SoftGround(made);
        }

        public void Restore(SoftGround snapshot) =>
            Check(Native.gougeGround_Restore(Raw, snapshot.Raw), this, snapshot);

        /// <summary>A whole save for <see cref="Decode"/>, or only what differs from a level as it was loaded.</summary>
        public byte[] Save(SoftGround? level = null) => Collect<byte>(
            (items, capacity, count) => Native.gougeGround_Save(Raw, level == null ? null : level.Raw, items, capacity, count), level, guess: 1 << 20);

        /// <summary>Takes a save. For a difference, give the level as it was loaded, unless this still is.</summary>
        public void Resume(ReadOnlySpan<byte> save, SoftGround? level = null)
        {
            NativeGround* loaded = level == null ? null : level.Raw;
            fixed (byte* bytes = save)
            {
                Check(Native.gougeGround_Resume(Raw, loaded, bytes, (nuint)save.Length), this, level);
            }
        }

        /// <summary>A cursor that has seen everything so far, for a peer that is up to date.</summary>
        public ChangeCursor CreateCursor()
        {
            NativeCursor* made;
            Check(Native.gougeGround_CreateCursor(Raw, &made), this);
            return new ChangeCursor(made);
        }

        /// <summary>What a peer lacks since its cursor.</summary>
        public byte[] TakeDelta(ChangeCursor cursor) => Collect<byte>(
            (items, capacity, count) => Native.gougeGround_GetDelta(Raw, cursor.Raw, items, capacity, count), cursor, guess: 1 << 16);

        public void ApplyDelta(ReadOnlySpan<byte> delta)
        {
            fixed (byte* bytes = delta)
            {
                Check(Native.gougeGround_ApplyDelta(Raw, bytes, (nuint)delta.Length), this);
            }
        }

        /// <summary>What to read again. If the cursor had not seen this level, all that these leave out is untouched.</summary>
        public Rect[] Changes(ChangeCursor cursor, out bool isWhole)
        {
            bool* whole = stackalloc bool[1];
            Rect[] rects = Collect<Rect>(
                (items, capacity, count) => Native.gougeGround_GetChanges(Raw, cursor.Raw, items, capacity, count, whole), cursor);
            isWhole = *whole;
            return rects;
        }
    }
}
