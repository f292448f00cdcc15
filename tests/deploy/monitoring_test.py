"""A real Prometheus, with the shipped files, watches a real server that wants a token."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sandbox import DEPLOY, KEIRO, Sandbox, fetch, run, wait_until

DASHBOARD = json.loads((DEPLOY / "grafana/dashboard.json").read_text())
PANEL_QUERIES = [
    target["expr"].replace("$instance", ".+").replace("$__rate_interval", "1m")
    for panel in DASHBOARD["panels"] for target in panel["targets"]
]
ALERT_TESTS = Path(__file__).with_name("alerts_test.yaml")


class MonitoringTest(Sandbox):
    grpc: str
    prometheus: str

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        run(DEPLOY / "compose/make-secrets", cls.folder)
        cls.grpc, http = cls.start_server("--token-file=keiro/tokens")

        # The files lie as the compose files mount them.
        config = cls.folder / "config"
        shutil.copytree(DEPLOY / "prometheus", config)
        (config / "secrets").symlink_to(cls.folder / "prometheus")
        (config / "targets.yaml").write_text(json.dumps([{"targets": [http]}]))
        cls.prometheus = cls.free_address()
        cls.start("prometheus", "--config.file=config/prometheus.yaml", "--log.level=warn",
                  "--storage.tsdb.path=samples", f"--web.listen-address={cls.prometheus}")
        wait_until("Prometheus has scraped the server", lambda: cls.query("up == 1"))

    @classmethod
    def api(cls, path: str) -> Any:
        return json.loads(fetch(f"{cls.prometheus}/api/v1/{path}"))["data"]

    @classmethod
    def query(cls, expression: str) -> Any:
        return cls.api("query?" + urlencode({"query": expression}))["result"]

    def rules(self) -> Any:
        [group] = self.api("rules")["groups"]
        return group["rules"]

    def keiro(self, owner: str, *arguments: str | Path) -> str:
        return run(KEIRO, f"--server={self.grpc}", f"--token-file={self.folder}/{owner}/token",
                   *arguments)

    def test_the_server_has_every_metric_that_is_named(self) -> None:
        queries = " ".join([*PANEL_QUERIES, *(rule["query"] for rule in self.rules())])
        named = set(re.findall(r"keiro_\w+", queries))
        self.assertEqual(named - set(self.api("label/__name__/values")), set())

    def test_every_panel_has_data_once_there_are_calls(self) -> None:
        self.keiro("keiro", "map", "sync", DEPLOY / "compose/maps")
        self.keiro("keiro", "path", "yard", "0,0", "11,6")
        wait_until("Prometheus has seen the calls",
                   lambda: self.query("sum(keiro_queries_total) > 0"))
        for expression in PANEL_QUERIES:
            with self.subTest(expression):
                self.assertTrue(self.query(expression))

    def test_no_alert_is_raised_for_a_sound_server(self) -> None:
        for rule in self.rules():
            with self.subTest(rule["name"]):
                self.assertEqual(self.query(rule["query"]), [])

    def test_each_alert_fires_when_it_should(self) -> None:
        run("promtool", "check", "config", self.folder / "config/prometheus.yaml")
        run("promtool", "test", "rules", ALERT_TESTS)
        self.assertEqual(set(re.findall(r'alertname="(\w+)"', ALERT_TESTS.read_text())),
                         {rule["name"] for rule in self.rules()})

    def test_the_token_of_prometheus_cannot_change_a_map(self) -> None:
        with self.assertRaisesRegex(AssertionError, "read-only"):
            self.keiro("prometheus", "map", "load", "village", DEPLOY / "village.txt")
