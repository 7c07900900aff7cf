//! The instruction sets that bulk play can run on.
//!
//! The kernel is plain loops over arrays, which the compiler vectorises for each instruction set.
//! The one operation that it cannot find by itself is the byte shuffle, so all `unsafe` is here.
#![allow(unsafe_code)]

/// The place from which a shuffle takes a zero. It is past the last, and has the bit that x86 wants.
pub(super) const NOTHING: u8 = 0x80 | 16;

/// One instruction set's byte shuffle. Only [`Path::run`] hands one out.
pub(super) trait Shuffle {
    /// The bytes at the places that `order` lists, each of which is under 16 or is [`NOTHING`].
    fn shuffle(bytes: [u8; 16], order: &[u8; 16]) -> [u8; 16];
}

/// Code that is compiled once for each instruction set. `run` must be `#[inline(always)]`, and so
/// must the loops that it calls: other functions are compiled for the oldest CPU.
pub(super) trait Work {
    fn run<S: Shuffle>(self);
}

/// A way to play a batch. One can be had only if this CPU can run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Ssse3,
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
    Plain,
}

impl Path {
    /// The plain engine, one game at a time.
    pub const PLAIN: Self = Self(Instructions::Plain);

    /// The paths that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let paths = [
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Instructions::Ssse3, is_x86_feature_detected!("ssse3")),
            #[cfg(target_arch = "aarch64")]
            (Instructions::Neon, true),
            (Instructions::Portable, true),
            (Instructions::Plain, true),
        ];
        paths.into_iter().filter_map(|(path, supported)| supported.then_some(Self(path))).collect()
    }

    /// The first of [`Self::available`].
    pub fn fastest() -> Self {
        Self::available()[0]
    }

    /// The available path of this name. On a CPU without AVX-512, that stands for the fastest.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|path| name == "avx512" || path.name() == name)
    }

    /// Its name, in lower case.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    /// [`Self::run`] for work that gains by AVX-512. The table's step does not: the compiler would
    /// fetch its windows by gathering, which is slower.
    pub(super) fn run_wide(self, work: impl Work) {
        match self.0 {
            // SAFETY: `available` made this path, after it had checked the CPU for AVX-512.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { x86::with_avx512(work) },
            _ => self.run(work),
        }
    }

    pub(super) fn run(self, work: impl Work) {
        match self.0 {
            // SAFETY: `available` made these paths, after it had checked the CPU for AVX2.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 | Instructions::Avx2 => unsafe { x86::with_avx2(work) },
            // SAFETY: likewise for SSSE3.
            #[cfg(target_arch = "x86_64")]
            Instructions::Ssse3 => unsafe { x86::with_ssse3(work) },
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => work.run::<Neon>(),
            Instructions::Portable | Instructions::Plain => work.run::<Portable>(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m128i, _mm_shuffle_epi8};
    use std::mem::transmute;

    use super::{Shuffle, Work};

    pub fn has_avx512() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
    }

    #[target_feature(enable = "avx512bw,avx512dq,avx512vl")]
    pub fn with_avx512(work: impl Work) {
        work.run::<Ssse3>();
    }

    #[target_feature(enable = "avx2")]
    pub fn with_avx2(work: impl Work) {
        work.run::<Ssse3>();
    }

    #[target_feature(enable = "ssse3")]
    pub fn with_ssse3(work: impl Work) {
        work.run::<Ssse3>();
    }

    struct Ssse3;

    impl Shuffle for Ssse3 {
        #[inline(always)]
        fn shuffle(bytes: [u8; 16], order: &[u8; 16]) -> [u8; 16] {
            // SAFETY: only the functions above name this type, and all require SSSE3.
            // Any 16 bytes are a vector, and the reverse.
            unsafe {
                let [bytes, order] = transmute::<[[u8; 16]; 2], [__m128i; 2]>([bytes, *order]);
                transmute(_mm_shuffle_epi8(bytes, order))
            }
        }
    }
}

#[cfg(target_arch = "aarch64")]
struct Neon;

#[cfg(target_arch = "aarch64")]
impl Shuffle for Neon {
    #[inline(always)]
    fn shuffle(bytes: [u8; 16], order: &[u8; 16]) -> [u8; 16] {
        use std::arch::aarch64::{vld1q_u8, vqtbl1q_u8, vst1q_u8};
        let mut shuffled = [0; 16];
        // SAFETY: every 64-bit Arm CPU has NEON, and each pointer is to an array of 16 bytes.
        unsafe {
            let (bytes, order) = (vld1q_u8(bytes.as_ptr()), vld1q_u8(order.as_ptr()));
            vst1q_u8(shuffled.as_mut_ptr(), vqtbl1q_u8(bytes, order));
        }
        shuffled
    }
}

struct Portable;

impl Shuffle for Portable {
    #[inline(always)]
    fn shuffle(bytes: [u8; 16], order: &[u8; 16]) -> [u8; 16] {
        let mut padded = [0; 32];
        padded[..16].copy_from_slice(&bytes);
        // Two words in registers are far quicker than sixteen stores of a byte.
        let word = |places: &[u8]| {
            let byte = |&place: &u8| u64::from(padded[usize::from(place % 32)]);
            places.iter().map(byte).rev().fold(0, |word, byte| word << 8 | byte)
        };
        (u128::from(word(&order[8..])) << 64 | u128::from(word(&order[..8]))).to_le_bytes()
    }
}
