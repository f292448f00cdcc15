"""The compose files, as `docker-compose config` reads them. No container is started."""

from pathlib import Path
from typing import Any

import yaml  # type: ignore[import]

from sandbox import DEPLOY, HAPROXY, Sandbox, run, unknown_variables


class ComposeTest(Sandbox):
    files: dict[str, Any]

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.files = {file: cls.services_of(file) for file in ("compose.yaml", "replicas.yaml")}

    @classmethod
    def services_of(cls, file: str) -> Any:
        # Without the variable, it reports each use to Docker Desktop's socket.
        config = run("/usr/bin/docker-compose", "--file", DEPLOY / "compose" / file, "config",
                     variables={"METRICS_SOCKET_FILE": f"http+unix://{cls.folder}/nobody"})
        return yaml.safe_load(config)["services"]

    def each(self, key: str) -> list[str]:
        """The entries of every service's list or mapping `key`."""
        entries = [entry for services in self.files.values() for service in services.values()
                   for entry in service.get(key, [])]
        self.assertTrue(entries)
        return entries

    def test_ports_are_published_on_loopback(self) -> None:
        for port in self.each("ports"):
            self.assertRegex(port, r"^127\.0\.0\.1:")

    def test_mounted_files_exist(self) -> None:
        sources = [Path(volume.split(":")[0]) for volume in self.each("volumes")]
        self.assertEqual([path for path in sources if path.is_absolute() and not path.exists()], [])

    def test_the_programs_read_each_variable(self) -> None:
        self.assertEqual(unknown_variables(self.each("environment")), set())

    def test_images_are_built_here_or_pinned(self) -> None:
        for services in self.files.values():
            for service in services.values():
                if "build" not in service:
                    self.assertRegex(service["image"], r":v?\d+(\.\d+)+$")

    def test_prometheus_is_given_each_server(self) -> None:
        for services in self.files.values():
            [targets] = [Path(volume.split(":")[0]) for volume in services["prometheus"]["volumes"]
                         if "/etc/prometheus/targets.yaml" in volume]
            servers = [f"{name}:7411" for name, service in services.items()
                       if "build" in service and "entrypoint" not in service]
            self.assertEqual(yaml.safe_load(targets.read_text()), [{"targets": servers}])

    def test_haproxy_accepts_its_variables(self) -> None:
        run(*HAPROXY, "-c", variables=self.files["replicas.yaml"]["keiro"]["environment"])

    def test_secrets_differ_and_are_made_once(self) -> None:
        def make() -> dict[Path, str]:
            run(DEPLOY / "compose/make-secrets", self.folder)
            return {file: file.read_text() for file in self.folder.glob("*/*")}

        secrets = make()
        self.assertEqual(len(set(secrets.values())), len(secrets))
        self.assertRegex(secrets[self.folder / "keiro/token"], r"^[0-9a-f]{64}$")
        self.assertEqual(make(), secrets)
