//! Reads accessors of any layout as floats: interleaved, quantised, sparse, or with no buffer at all.

use anyhow::{Context, Result, ensure};
use gltf::Accessor;
use gltf::accessor::DataType;
use gltf::buffer::View;

use super::buffers::Buffers;

impl Buffers<'_> {
    /// Each element, which must have `N` components. A float holds every index that a model within the limits has.
    pub fn read<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        self.elements(accessor).with_context(|| format!("accessor {}", accessor.index()))
    }

    fn elements<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>> {
        let (count, kind, size) = (accessor.count(), accessor.data_type(), accessor.size());
        ensure!(accessor.dimensions().multiplicity() == N, "it has the wrong type");
        ensure!(count > 0, "it is empty");
        self.spend(count)?;
        let element = |bytes: &[u8]| {
            std::array::from_fn(|index| component(&bytes[index * kind.size()..], kind, accessor.normalized()))
        };
        let mut elements = match accessor.view() {
            Some(view) => self.items(&view, accessor.offset(), count, size)?.map(element).collect(),
            None => vec![[0.0; N]; count],
        };
        if let Some(sparse) = accessor.sparse() {
            let (indices, values) = (sparse.indices(), sparse.values());
            ensure!((1..=count).contains(&sparse.count()), "it has a wrong count of sparse values");
            let indices = self.items(&indices.view(), indices.offset(), sparse.count(), indices.index_type().size())?;
            for (index, value) in indices.zip(self.items(&values.view(), values.offset(), sparse.count(), size)?) {
                let index = index.iter().rev().fold(0, |index, &byte| index << 8 | usize::from(byte));
                *elements.get_mut(index).context("a sparse index is past its end")? = element(value);
            }
        }
        Ok(elements)
    }

    /// The bytes of `count` items in a view, each `size` long. There must be at least one.
    fn items(
        &self,
        view: &View,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>> {
        let stride = view.stride().unwrap_or(size);
        let span = offset..offset.saturating_add(stride.saturating_mul(count - 1)).saturating_add(size);
        let bytes = self.bytes(view)?.get(span).filter(|_| stride >= size).context("it overruns its buffer view")?;
        Ok(bytes.chunks(stride).map(move |item| &item[..size]))
    }
}

/// The number at the start of `bytes`. A normalised integer is a share of its type's greatest, from -1 to 1.
fn component(bytes: &[u8], kind: DataType, normalised: bool) -> f32 {
    let (value, greatest) = match kind {
        DataType::F32 => return f32::from_le_bytes(bytes.as_chunks().0[0]),
        DataType::I8 => (bytes[0].cast_signed().into(), i8::MAX.into()),
        DataType::U8 => (bytes[0].into(), u8::MAX.into()),
        DataType::I16 => (i16::from_le_bytes(bytes.as_chunks().0[0]).into(), i16::MAX.into()),
        DataType::U16 => (u16::from_le_bytes(bytes.as_chunks().0[0]).into(), u16::MAX.into()),
        DataType::U32 => (u32::from_le_bytes(bytes.as_chunks().0[0]) as f32, u32::MAX as f32),
    };
    if normalised { f32::max(value / greatest, -1.0) } else { value }
}
