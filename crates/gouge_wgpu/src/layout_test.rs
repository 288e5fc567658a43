//! Holds a Rust struct against its WGSL twin.

/// The name and offset of each member of a struct in a shader.
pub(crate) fn members(source: &str, name: &str) -> Vec<(String, usize)> {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let found = module.types.iter().find_map(|(_, ty)| match &ty.inner {
        naga::TypeInner::Struct { members, .. } if ty.name.as_deref() == Some(name) => Some(members),
        _ => None,
    });
    found.expect("the shader has the struct").iter().map(|m| (m.name.clone().unwrap(), m.offset as usize)).collect()
}

macro_rules! assert_layout {
    ($source:expr, $name:literal, $twin:ty: $($field:ident)*) => {
        let ours = vec![$((stringify!($field).to_owned(), std::mem::offset_of!($twin, $field))),*];
        assert_eq!(crate::layout_test::members($source, $name), ours);
    };
}
pub(crate) use assert_layout;
