//! A large array that is read at random, and so is quicker in huge pages.

use std::{
    alloc::{Layout, handle_alloc_error},
    marker::PhantomData,
    ops::{Deref, DerefMut},
};

use bytemuck::Pod;
use memmap2::MmapMut;

pub fn zeroed_box<T: Pod>() -> Pages<T> {
    let bytes = MmapMut::map_anon(size_of::<T>());
    let bytes = bytes.unwrap_or_else(|_| handle_alloc_error(Layout::new::<T>()));
    bytes.advise(memmap2::Advice::HugePage).ok();
    Pages {
        bytes,
        content: PhantomData,
    }
}

pub struct Pages<T> {
    bytes: MmapMut,
    content: PhantomData<T>,
}

impl<T: Pod> Deref for Pages<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        bytemuck::from_bytes(&self.bytes)
    }
}

impl<T: Pod> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        bytemuck::from_bytes_mut(&mut self.bytes)
    }
}
