"""`python overlay.py CONFIG COMMAND...` runs a command whose writes to any file go to a scratch folder.

It lays Linux's overlay file system over every mount, in a mount namespace that ends with the command. With no command,
it prints the writable mounts that it could not cover.
"""

import contextlib
import ctypes
import itertools
import json
import os
import re
import shutil
import signal
import stat
import sys
from pathlib import Path

_NEW_MOUNTS, _NEW_USERS = 0x20000, 0x10000000
_READ_ONLY, _REMOUNT, _BIND, _RECURSIVE, _PRIVATE = 0x1, 0x20, 0x1000, 0x4000, 0x40000
_KEPT_FLAGS = 0xC0E  # A user may not clear nosuid, nodev, noexec, noatime or nodiratime.
_SIGNAL_WHEN_PARENT_DIES = 1
# They hold devices and sockets, which an overlay would cut off.
_SYSTEM = ("/proc", "/sys", "/dev", "/run")
_LARGEST_COPY = 1 << 26
_libc = ctypes.CDLL(None, use_errno=True)


def _check(result: int, action: str) -> None:
    if result:
        raise OSError(ctypes.get_errno(), f"{action}: {os.strerror(ctypes.get_errno())}")


def _mount(source: str, target: str, kind: str = "", flags: int = 0, options: str = "") -> None:
    words = [os.fsencode(word) or None for word in (source, target, kind)]
    _check(_libc.mount(*words, ctypes.c_ulong(flags), options.encode() or None), f"mount {kind}".strip())


def _enter_namespace() -> bool:
    """Returns whether it took a user namespace, which anyone but root needs."""
    user, group = os.geteuid(), os.getegid()
    is_user = _libc.unshare(_NEW_MOUNTS) != 0
    if is_user:
        _check(_libc.unshare(_NEW_MOUNTS | _NEW_USERS), "unshare")
        for name, text in ("setgroups", "deny"), ("uid_map", f"{user} {user} 1"), ("gid_map", f"{group} {group} 1"):
            Path("/proc/self", name).write_text(text)
    _mount("", "/", flags=_RECURSIVE | _PRIVATE)
    return is_user


def _mount_points() -> set[str]:
    fields = (line.split(b" ")[4] for line in Path("/proc/self/mountinfo").read_bytes().splitlines())
    return {os.fsdecode(re.sub(rb"\\(\d{3})", lambda match: bytes([int(match[1], 8)]), field)) for field in fields}


def _is_below(path: str, folder: str) -> bool:
    return path != folder and path.startswith(os.path.join(folder, ""))


class _View:
    def __init__(self, scratch: str, busy: list[str]) -> None:
        self.root, self.exposed = os.path.join(scratch, "root"), list[str]()
        self._scratch, self._busy, self._numbers = scratch, busy, itertools.count()
        self._is_user = _enter_namespace()
        self._mounts = _mount_points()
        self._options = self._working_options()

    def _working_options(self) -> str:
        """Changes go to the disk if it takes them, and to memory if it is an overlay itself, as in a container."""
        preferred = "userxattr" if self._is_user else "redirect_dir=on"
        for in_memory, self._options in itertools.product([False, True], [f"{preferred},volatile", "userxattr", ""]):
            if in_memory and not os.path.ismount(self._scratch):
                _mount("tmpfs", self._scratch, "tmpfs")
            os.makedirs(self.root, exist_ok=True)
            try:
                self._overlay(self._new_folder(), self._new_folder())
                return self._options
            except OSError as error:
                failure = error
        raise failure

    def _new_folder(self) -> str:
        path = os.path.join(self._scratch, str(next(self._numbers)))
        os.mkdir(path)
        return path

    def _overlay(self, folder: str, target: str) -> None:
        upper, work = self._new_folder(), self._new_folder()
        self._imitate(folder, upper)
        # The kernel cannot copy up a folder whose owner the namespace lacks, so those that scripts write in are made.
        for path in {str(each) for busy in self._busy for each in (Path(busy), *Path(busy).parents)}:
            if self._is_user and _is_below(path, folder) and os.path.isdir(path):
                os.makedirs(os.path.join(upper, os.path.relpath(path, folder)), exist_ok=True)
        with contextlib.ExitStack() as stack:
            options = [self._options] * bool(self._options)
            for name, path in ("lowerdir", folder), ("upperdir", upper), ("workdir", work):
                descriptor = os.open(path, os.O_PATH)  # Its path may hold commas and colons.
                stack.callback(os.close, descriptor)
                options.append(f"{name}=/proc/self/fd/{descriptor}")
            _mount("overlay", target, "overlay", options=",".join(options))

    def _imitate(self, folder: str, copy: str) -> None:
        status = os.stat(folder)
        os.chmod(copy, stat.S_IMODE(status.st_mode) | stat.S_IRWXU)
        with contextlib.suppress(OSError):
            os.chown(copy, status.st_uid, status.st_gid)

    def share(self, path: str) -> None:
        _mount(path, self.root + path, flags=_BIND | _RECURSIVE)

    def cover(self, path: str) -> None:
        """Shows a path at its place in the view, which must exist."""
        below = [mount for mount in self._mounts if _is_below(mount, path)]
        if path in _SYSTEM or not os.access(path, os.X_OK if os.path.isdir(path) else os.F_OK):
            return self.share(path)
        if not os.path.isdir(path):
            return self._cover_file(path)
        try:
            self._overlay(path, self.root + path)
        except OSError:
            if below and os.access(path, os.R_OK):
                return self.rebuild(path)  # A user may not overlay a folder that has mounts below it.
            self.exposed += [path] * (not os.statvfs(path).f_flag & os.ST_RDONLY)
            return self.share(path)
        inner = {*below, *(folder for folder in _SYSTEM if _is_below(folder, path))}
        for mount in sorted(inner):
            if os.path.exists(mount) and not any(_is_below(mount, other) for other in inner):
                self.cover(mount)

    def _cover_file(self, path: str) -> None:
        if not (os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK)):
            self.share(path)
        elif os.path.getsize(path) <= _LARGEST_COPY:
            shutil.copy2(path, self.root + path)
        else:
            self.share(path)
            flags = _BIND | _REMOUNT | _READ_ONLY | os.statvfs(path).f_flag & _KEPT_FLAGS
            _mount("", self.root + path, flags=flags)

    def rebuild(self, folder: str) -> None:
        """Fills the folder's empty place in the view entry by entry."""
        self._imitate(folder, self.root + folder)
        for entry in list(os.scandir(folder)):
            with contextlib.suppress(FileNotFoundError):
                if entry.is_symlink():
                    os.symlink(os.readlink(entry), self.root + entry.path)
                else:
                    (Path.mkdir if entry.is_dir() else Path.touch)(Path(self.root + entry.path))
                    self.cover(entry.path)


def main() -> None:
    config, command, start = json.loads(sys.argv[1]), sys.argv[2:], os.getcwd()
    view = _View(config["scratch"], config["busy"])
    view.cover("/")
    if os.path.isdir("/dev/shm") and not os.path.islink("/dev/shm"):
        _mount("tmpfs", view.root + "/dev/shm", "tmpfs")
        view.rebuild("/dev/shm")
    for folder in "/run/media", f"/run/user/{os.geteuid()}":
        if os.path.isdir(folder):
            _mount("tmpfs", view.root + folder, "tmpfs")
            view.rebuild(folder)
    for folder in config["shared"]:
        view.share(folder)
    os.chroot(view.root)
    os.chdir(start)
    if not command:
        return print(json.dumps(view.exposed))
    _libc.prctl(_SIGNAL_WHEN_PARENT_DIES, signal.SIGKILL)
    for number in signal.SIGPIPE, signal.SIGXFSZ:  # Python ignores them, and that would be inherited.
        signal.signal(number, signal.SIG_DFL)
    os.execv(command[0], command)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(error.strerror)
