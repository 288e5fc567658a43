#nullable enable

namespace Gouge
{
    public sealed unsafe partial class PixelTerrain
    {
        /// <summary>Makes sand, water, fire and the rest live.</summary>
        public void AddPresets() => Check(Native.gougeTerrain_AddPresets(Raw), this);

        public void SetSubstance(Material material, SubstanceDef substance) =>
            Check(Native.gougeTerrain_SetSubstance(Raw, checked((byte)material), &substance), this);

        public Report Pour(Brush brush, int x, int y, Material material)
        {
            Report report;
            Check(Native.gougeTerrain_Pour(Raw, brush.Raw, x, y, checked((byte)material), &report), this, brush);
            return report;
        }

        /// <summary>Call it 60 times a second.</summary>
        public Stepped Step()
        {
            Stepped stepped;
            Check(Native.gougeTerrain_Step(Raw, null, &stepped), this);
            return stepped;
        }

        /// <summary>The pixels that carves have thrown, which are yours to draw.</summary>
        public Speck[] Flying() => Collect<Speck>(
            (items, capacity, count) => Native.gougeTerrain_GetFlying(Raw, items, capacity, count));
    }
}
