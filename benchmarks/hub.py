"""A class on a real JupyterHub: `python -m benchmarks.hub`.

Each simulated student has a server and a kernel, runs the horse colic lesson, and then steps its
first viewer about once a second, over the same websocket messages that a browser sends.
"""

import json
import os
import random
import secrets
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import numpy as np
import psutil
import requests
from websocket import create_connection

from adaviz.classroom import course_folder
from tests.browser import free_port, wait_for

STUDENTS, STEPS = 20, 49
FIND_VIEWER = """v = next(out for out in Out.values() if hasattr(out, "stepper"))
print(v.stepper.slider.model_id, v.image.model_id)"""


class Student:
    def __init__(self, address: str, token: str, name: str) -> None:
        headers = {"Authorization": f"token {token}"}
        user = f"http://{address}/hub/api/users/{name}"
        for url in (user, f"{user}/server"):
            requests.post(url, headers=headers, timeout=200).raise_for_status()
        for _ in range(400):
            if requests.get(user, headers=headers, timeout=60).json()["server"]:
                break
            time.sleep(0.5)
        kernels = f"{address}/user/{name}/api/kernels"
        kernel = requests.post(f"http://{kernels}", headers=headers, timeout=200).json()["id"]
        self.socket = create_connection(
            f"ws://{kernels}/{kernel}/channels", 300, header=headers, skip_utf8_validation=True
        )
        self.name, self.received = name, 0

    def _send(self, kind: str, content: dict[str, Any]) -> str:
        header = {
            "msg_id": secrets.token_hex(8),
            "msg_type": kind,
            "session": self.name,
            "version": "5.3",
        }
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps(message | {"channel": "shell"}))
        return header["msg_id"]

    def execute(self, code: str) -> str:
        request, printed = self._send("execute_request", {"code": code, "silent": False}), ""
        while True:
            if isinstance(frame := self.socket.recv(), str):
                message = json.loads(frame)
                if message["parent_header"].get("msg_id") == request:
                    assert message["msg_type"] != "error", message["content"]
                    printed += message["content"].get("text", "")
                    if message["content"].get("execution_state") == "idle":
                        return printed

    def run_lesson(self) -> float:
        began = time.perf_counter()
        for cell in nbformat.read(course_folder() / "04_horse_colic.ipynb", 4).cells:
            if cell.cell_type == "code":
                self.execute(cell.source)
        self.slider, self.image = self.execute(FIND_VIEWER).split()
        return time.perf_counter() - began

    def step_through(self) -> list[float]:
        latencies, pace = [], random.Random(self.name)
        for number in range(2, STEPS + 2):
            time.sleep(pace.uniform(0.5, 1.5))
            update = {"method": "update", "state": {"value": number}, "buffer_paths": []}
            began, wanted = time.perf_counter(), f"Round {number} of".encode()
            self._send("comm_msg", {"comm_id": self.slider, "data": update})
            frame: Any = ""
            while not (
                isinstance(frame, bytes) and self.image.encode() in frame and wanted in frame
            ):
                frame = self.socket.recv()
                self.received += len(frame)
            latencies.append(time.perf_counter() - began)
        return latencies


def _cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def teach(hub: psutil.Popen, address: str, token: str) -> None:
    with ThreadPoolExecutor(2) as pool:
        students = list(pool.map(lambda n: Student(address, token, f"student{n}"), range(STUDENTS)))
    processes = [hub, *hub.children(recursive=True)]
    with ThreadPoolExecutor(STUDENTS) as pool:
        before = _cpu_seconds(processes)
        waits = list(pool.map(Student.run_lesson, students))
        time.sleep(30)  # they read, while their viewers draw ahead
        opened = _cpu_seconds(processes)
        latencies = 1000 * np.array(list(pool.map(Student.step_through, students)))
    stepped = _cpu_seconds(processes)
    memory = [process.memory_full_info() for process in processes]
    print(f"Run All, everyone at once: median {np.median(waits):.0f} s")
    print(f"CPU to run the lesson and draw ahead: {(opened - before) / STUDENTS:.1f} s each")
    print(
        "Step latency: median {:.0f} ms, 95th percentile {:.0f} ms".format(
            *np.percentile(latencies, [50, 95])
        )
    )
    print(f"CPU per step: {1000 * (stepped - opened) / latencies.size:.0f} ms")
    print(f"Data per step: {sum(s.received for s in students) / latencies.size / 1000:.0f} kB")
    print(
        "Memory per student, shared pages counted once: "
        f"{sum(m.pss for m in memory) / STUDENTS / 1e6:.0f} MB"
    )


def main() -> None:
    token, ports = secrets.token_hex(16), [str(free_port()) for _ in range(3)]
    settings = {"BENCHMARK_TOKEN": token, "BENCHMARK_PORTS": " ".join(ports)}
    config = Path(__file__).with_name("jupyterhub_config.py")
    with TemporaryDirectory() as folder, Path(folder, "log").open("wb") as log:
        command = [sys.executable, "-m", "jupyterhub", "-f", str(config)]
        hub = psutil.Popen(
            command, cwd=folder, env=os.environ | settings, stdout=log, stderr=subprocess.STDOUT
        )
        try:
            wait_for(f"http://127.0.0.1:{ports[0]}/hub/api", hub)
            teach(hub, f"127.0.0.1:{ports[0]}", token)
        except Exception:
            print(Path(log.name).read_text("utf-8")[-3000:], file=sys.stderr)
            raise
        finally:
            started = [hub, *hub.children(recursive=True)] if hub.poll() is None else []
            for process in started[:1]:
                process.terminate()
            for survivor in psutil.wait_procs(started, timeout=90)[1]:
                survivor.kill()


if __name__ == "__main__":
    main()
