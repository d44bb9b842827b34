//! Decompresses a log's zstd frames as one stream, and tells a torn last frame from damage.

use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};

use zstd::stream::raw::{Decoder, Operation};

pub const MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];
/// A damaged length can make the decoder run at most one block, of 128 KiB, past its frame before it fails.
const OVERRUN_BYTES: u64 = 132 << 10;

/// Reads many frames in a row. Damage is an error of kind [`io::ErrorKind::InvalidData`].
pub struct Frames<R> {
    input: BufReader<R>,
    decoder: Decoder<'static>,
    /// Compressed bytes of the current frame that have been read.
    frame_bytes: u64,
}

fn damage() -> io::Error {
    io::ErrorKind::InvalidData.into()
}

impl<R: Read + Seek> Frames<R> {
    pub fn new(input: BufReader<R>) -> io::Result<Self> {
        Ok(Self { input, decoder: Decoder::new()?, frame_bytes: 0 })
    }

    /// The input has ended inside a frame. That is a write cut short, unless a whole frame lies within this one.
    fn check_torn(&mut self) -> io::Result<()> {
        let length = (self.frame_bytes - 1).min(OVERRUN_BYTES);
        let mut tail = Vec::new();
        self.input.seek(SeekFrom::Current(-length.cast_signed()))?;
        self.input.by_ref().take(length).read_to_end(&mut tail)?;
        let is_frame = |start: usize| zstd::zstd_safe::find_frame_compressed_size(&tail[start..]).is_ok();
        if memchr::memmem::find_iter(&tail, &MAGIC).any(is_frame) { Err(damage()) } else { Ok(()) }
    }
}

impl<R: Read + Seek> Read for Frames<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let mut written = 0;
        while written == 0 && !output.is_empty() {
            let input = self.input.fill_buf()?;
            let at_end = input.is_empty();
            if at_end && self.frame_bytes == 0 {
                break;
            }
            // The decoder would pass over a skippable frame, and whatever its length covers. dsh writes none.
            if self.frame_bytes == 0 && input[0] != MAGIC[0] {
                return Err(damage());
            }
            let status = self.decoder.run_on_buffers(input, output).map_err(|_| damage())?;
            self.input.consume(status.bytes_read);
            self.frame_bytes = if status.remaining == 0 { 0 } else { self.frame_bytes + status.bytes_read as u64 };
            written = status.bytes_written;
            if at_end && status.bytes_written == 0 {
                if self.frame_bytes > 0 {
                    self.check_torn()?;
                }
                break;
            }
        }
        Ok(written)
    }
}
