"""What macOS knows about its cameras and OpenCV does not pass on. Call these only there."""

from enum import IntEnum

_BUILT_IN, _VIRTUAL = (int.from_bytes(code) for code in (b"bltn", b"virt"))  # a device's transport type


class Permission(IntEnum):
    """AVAuthorizationStatus."""

    UNANSWERED = 0
    RESTRICTED = 1
    DENIED = 2
    GIVEN = 3


def permission() -> Permission:
    from AVFoundation import AVCaptureDevice, AVMediaTypeVideo

    return Permission(AVCaptureDevice.authorizationStatusForMediaType_(AVMediaTypeVideo))


def unlikeliness(unique_id: str) -> tuple[bool, ...]:
    """Sorts the Mac's own camera first, then one plugged in, a virtual one, and a phone lying nearby."""
    from AVFoundation import AVCaptureDevice

    device = AVCaptureDevice.deviceWithUniqueID_(unique_id)
    if device is None:  # unplugged since it was listed
        return True, True
    is_phone = hasattr(device, "isContinuityCamera") and device.isContinuityCamera()  # from macOS 13
    under_a_closed_lid = device.isSuspended()
    transport = device.transportType()
    return bool(under_a_closed_lid), bool(is_phone), transport == _VIRTUAL, transport != _BUILT_IN
