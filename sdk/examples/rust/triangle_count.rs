//! An override with no dependencies. The structs mirror `wayside/c/*.h`. Build it beside its manifest:
//!
//! ```sh
//! rustc -O --edition 2021 --crate-type cdylib -C panic=abort triangle_count.rs
//! ```

use std::ffi::c_void;
use std::mem::size_of;
use std::{ptr, slice};

const OK: i32 = 0;
const REQUEST_NEXT: u32 = 1;
const SEVERITY_NOTE: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    data: *const u8,
    size: u64,
}

impl Text {
    fn new(text: &str) -> Self {
        Self { data: text.as_ptr(), size: text.len() as u64 }
    }

    unsafe fn is(self, other: &str) -> bool {
        table(self.data, self.size) == other.as_bytes()
    }
}

#[repr(C)]
struct Array {
    name: Text,
    data: *const c_void,
    count: u64,
    scalar: u32,
    components: u32,
    owner: *const Content,
}

#[repr(C)]
struct Child {
    name: Text,
    content: *const Content,
}

#[repr(C)]
struct Content {
    size: u32,
    padding: u32,
    type_name: Text,
    arrays: *const Array,
    array_count: u64,
    children: *const Child,
    child_count: u64,
    retain: unsafe extern "C" fn(*const Content),
    release: unsafe extern "C" fn(*const Content),
}

#[repr(C)]
struct Outcome {
    status: i32,
    padding: u32,
    content: *const Content,
}

#[repr(C)]
struct Diagnostic {
    size: u32,
    severity: u32,
    message: Text,
    file: Text,
    offset: u64,
    line: u32,
    flags: u32,
    plugin: Text,
}

#[repr(C)]
struct Call {
    size: u32,
    depth: u32,
    get_interface: unsafe extern "C" fn(*const Call, Text) -> *const c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct Request {
    size: u32,
    flags: u32,
    kind: Text,
    source: Text,
    plugin: Text,
    input: *const Content,
    parameters: *const Content,
}

/// `wayside.host/1`, as far as `report`.
#[repr(C)]
struct HostV1 {
    allocate_to_probe: [*const c_void; 4],
    load: unsafe extern "C" fn(*const Call, *const Request) -> Outcome,
    generate_to_list: [*const c_void; 12],
    report: unsafe extern "C" fn(*const Call, *const Diagnostic),
}

type LoaderFunction = unsafe extern "C" fn(*mut c_void, *const Call, *const Request) -> Outcome;

#[repr(C)]
struct LoaderV1 {
    probe: Option<LoaderFunction>,
    load: LoaderFunction,
}

/// An empty table may have a null pointer, which a slice may not.
unsafe fn table<'a, T>(first: *const T, count: u64) -> &'a [T] {
    if count == 0 {
        return &[];
    }
    slice::from_raw_parts(first, count as usize)
}

unsafe fn triangles(object: &Content) -> Option<u64> {
    let mesh = &*table(object.children, object.child_count).iter().find(|child| child.name.is("mesh"))?.content;
    Some(table(mesh.arrays, mesh.array_count).iter().find(|array| array.name.is("triangles"))?.count)
}

unsafe extern "C" fn load(_instance: *mut c_void, call: *const Call, request: *const Request) -> Outcome {
    let host = &*((*call).get_interface)(call, Text::new("wayside.host/1")).cast::<HostV1>();
    let next = Request { size: size_of::<Request>() as u32, flags: (*request).flags | REQUEST_NEXT, ..*request };
    let object = (host.load)(call, &next);
    if object.status == OK {
        let message = format!("it has {} triangles", triangles(&*object.content).unwrap_or(0));
        let note = Diagnostic {
            size: size_of::<Diagnostic>() as u32,
            severity: SEVERITY_NOTE,
            message: Text::new(&message),
            file: Text::new(""),
            offset: 0,
            line: 0,
            flags: 0,
            plugin: Text::new(""),
        };
        (host.report)(call, &note);
    }
    object
}

static LOADER: LoaderV1 = LoaderV1 { probe: None, load };

/// # Safety
///
/// `name` must point at `name.size` bytes, as the host's does.
#[no_mangle]
pub unsafe extern "C" fn wayside_get_interface(name: Text) -> *const c_void {
    if name.is("wayside.loader/1") {
        return ptr::addr_of!(LOADER).cast();
    }
    ptr::null()
}
