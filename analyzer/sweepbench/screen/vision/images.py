"""From the bytes of an image file to pixels."""

import contextlib
import io
import warnings

import numpy as np
from PIL import Image, ImageCms, ImageFilter, ImageOps

from sweepbench.errors import InputError

MAX_BYTES = 64 * 2**20
MAX_PIXELS = 40_000_000  # An 8K display fits.

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
_TOO_LARGE = "The picture is too large: the limit is {}. Crop it to the board."


def open_image(data: bytes) -> Image.Image:
    """Upright, opaque and in sRGB."""
    if len(data) > MAX_BYTES:
        raise InputError(_TOO_LARGE.format(f"{MAX_BYTES // 2**20} MB"))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            ImageOps.exif_transpose(image, in_place=True)
            return _in_srgb(_opaque(image), image.info.get("icc_profile"))
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE.format(f"{MAX_PIXELS // 10**6} million pixels")) from None
    except Exception:  # Pillow's decoders raise errors of many kinds.
        raise InputError(
            "The picture is damaged or cut short. Save the screenshot again, as PNG or JPEG."
        ) from None


def _opaque(image: Image.Image) -> Image.Image:
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return image.convert("RGB")


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """A screenshot of a wide-gamut display holds other numbers for the same colours."""
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError, OSError):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, io.BytesIO(profile), srgb) or image
    return image


def is_dithered(image: Image.Image) -> bool:
    """Whether most 2x2 blocks have unlike diagonals, as no plain area or upright edge does."""
    unlike = np.abs(np.diff(np.diff(np.asarray(image, np.int16), axis=0), axis=1)).max(axis=2) > 14
    return bool(unlike.mean() > 0.55)


def undithered(image: Image.Image) -> Image.Image:
    return image.filter(ImageFilter.Kernel((3, 3), (1, 2, 1, 2, 4, 2, 1, 2, 1)))
