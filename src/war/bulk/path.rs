//! The instruction sets that bulk play can run on, and the few vector operations that it needs.

#[cfg(target_arch = "aarch64")]
use super::neon;
use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86;

/// Sixteen bytes. The arithmetic is unsigned, and works on each byte apart.
pub(super) trait Vector: Copy {
    fn new(bytes: [u8; 16]) -> Self;
    fn bytes(self) -> [u8; 16];
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// The difference, or 0 where it would be negative.
    fn minus(self, other: Self) -> Self;
    /// 255 where the bytes are equal, and 0 elsewhere.
    fn equals(self, other: Self) -> Self;
    /// A bit for each byte of a result of [`Self::equals`].
    fn bits(self) -> u16;
    /// The bytes at the places that `order` lists, each of which is under 16 or is [`NOTHING`].
    fn shuffle(self, order: [u8; 16]) -> Self;
}

/// The place from which [`Vector::shuffle`] takes a zero.
pub(super) const NOTHING: u8 = 0x80;

/// Code that is compiled once for each instruction set. `run` must be `#[inline(always)]`, and so
/// must all that it calls with a vector: other functions are compiled for the oldest CPU.
pub(super) trait Work {
    type Output;
    fn run<V: Vector>(self) -> Self::Output;
}

/// A way to play a batch. One can be had only if this CPU can run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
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

    /// The available path of this name. A step fills only 16 bytes, so AVX-512 has no path of its
    /// own, and its name stands for the fastest.
    pub fn named(name: &str) -> Option<Self> {
        Self::available().into_iter().find(|path| name == "avx512" || path.name() == name)
    }

    /// Its name, in lower case.
    pub fn name(self) -> String {
        format!("{:?}", self.0).to_lowercase()
    }

    pub(super) fn run<W: Work>(self, work: W) -> W::Output {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => x86::with_avx2(work),
            #[cfg(target_arch = "x86_64")]
            Instructions::Ssse3 => x86::with_ssse3(work),
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => work.run::<neon::Neon>(),
            Instructions::Portable | Instructions::Plain => work.run::<Portable>(),
        }
    }
}
