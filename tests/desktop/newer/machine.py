"""Run a command in a virtual machine that has a graphics card, and this system as its root."""

import shlex
import subprocess
import tempfile
from pathlib import Path

# It ends by handing over to the script that is beside it in the initial RAM disk.
INIT = """#!/busybox sh
for module in /modules/*; do /busybox insmod $module; done
/busybox mkdir /new
/busybox mount -t 9p -o ro,trans=virtio,cache=loose,msize=512000 root /new
/busybox mount -t tmpfs tmpfs /new/run
/busybox cp /session /new/run
exec /busybox switch_root /new /bin/sh /run/session
"""
SESSION = """
export PATH=/opt/venv/bin:/usr/bin:/usr/sbin HOME=/tmp LANG=C.UTF-8
export PYTHONPYCACHEPREFIX=/var/cache/python
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir /dev/shm /dev/pts
mount -t devpts devpts /dev/pts
mount -t tmpfs tmpfs /dev/shm
mount -t tmpfs tmpfs /tmp
mkdir -m 1777 /tmp/.X11-unix
modprobe -a virtio_gpu virtio_input evdev
/usr/lib/systemd/systemd-udevd --daemon 2>/dev/null
udevadm trigger --subsystem-match=drm --subsystem-match=input && udevadm settle
chmod a+rw /dev/dri/card* /dev/dri/render*
SEATD_VTBOUND=0 seatd -u nobody -l silent &
cd /src
{command} | cat
echo {marker} $(cat /run/status)
busybox poweroff -f
"""
SHARED_ROOT = "local,path=/,mount_tag=root,security_model=none,readonly=on,multidevs=remap"
MARKER = "exit-status"


def run(command):
    """Pass on what the command prints, and return its exit status."""
    kernel = max(Path("/boot").glob("vmlinuz-*"))
    # Emulation is slow, and the machine cannot write to the cache.
    subprocess.run(["python", "-m", "compileall", "-q", "/src/snakesaver", "/src/tests"])
    with tempfile.TemporaryDirectory() as folder:
        disk = _initial_disk(Path(folder), kernel.name.removeprefix("vmlinuz-"), command)
        qemu = [
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "3G"),
            *("-nic", "none", "-vga", "none", "-display", "none", "-serial", "stdio"),
            *("-device", "virtio-vga,xres=640,yres=480", "-no-reboot", "-kernel", kernel),
            *("-initrd", disk, "-append", "console=ttyS0 loglevel=1 panic=-1 mitigations=off"),
            *("-virtfs", SHARED_ROOT),
        ]
        status = 1
        with subprocess.Popen(qemu, stdout=subprocess.PIPE, text=True) as machine:
            for line in machine.stdout:
                if line.startswith(MARKER):
                    status = int(line.split()[1])
                else:
                    print(line, end="", flush=True)
    return status


def _initial_disk(folder, version, command):
    """Return the path of a disk that holds only what it takes to mount the root."""
    files = folder / "files"
    (files / "modules").mkdir(parents=True)
    needed = ["modprobe", "--set-version", version, "--show-depends", "--all", "9pnet_virtio", "9p"]
    lines = subprocess.check_output(needed, text=True).splitlines()
    modules = dict.fromkeys(Path(line.split()[1]) for line in lines if line.startswith("insmod"))
    for number, module in enumerate(modules):
        (files / "modules" / f"{number}-{module.name}").write_bytes(module.read_bytes())
    recorded = f"({shlex.join(command)} 2>&1; echo $? >/run/status)"
    (files / "session").write_text(SESSION.format(command=recorded, marker=MARKER))
    (files / "init").write_text(INIT)
    (files / "busybox").write_bytes(Path("/usr/bin/busybox").read_bytes())
    for name in ("init", "busybox"):
        (files / name).chmod(0o755)
    subprocess.run("find . | cpio -o -H newc --quiet >../disk", shell=True, cwd=files, check=True)
    return folder / "disk"
