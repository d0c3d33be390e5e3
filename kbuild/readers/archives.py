"""The ZIP container of DOCX and XLSX files."""

import io
import zipfile

from kbuild.errors import InputError
from kbuild.readers import limits


def open_archive(data: bytes) -> zipfile.ZipFile:
    """Open it, unless its XML would unpack to more than the limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise InputError(
            "it is damaged, password-protected or in an older format. Open it and save it again."
        ) from error
    if sum(member.file_size for member in archive.infolist() if member.filename.endswith(".xml")) > limits.MAX_RECORD:
        raise limits.too_large("its unpacked content")
    return archive
