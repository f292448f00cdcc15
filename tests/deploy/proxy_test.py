"""How HAProxy routes. The replicas share no store here, so only a map's own replica knows it."""

import json
from typing import Any

from sandbox import DEPLOY, HAPROXY, KEIRO, Addresses, Sandbox, fetch, run, wait_until

VILLAGE = DEPLOY / "village.txt"


def call(url: str, method: str, request: object, *options: str) -> Any:
    return json.loads(run("curl", "--silent", "--fail-with-body", f"{url}/keiro.v1.{method}",
                          "--json", json.dumps(request), *options))


class ProxyTest(Sandbox):
    replicas: list[Addresses]
    proxy: Addresses

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        cls.replicas = [cls.start_server("--store=memory") for _ in range(3)]
        cls.proxy = cls.start_proxy()

    @classmethod
    def start_proxy(cls, **variables: str) -> Addresses:
        proxy, metrics = Addresses(cls.free_address(), cls.free_address()), cls.free_address()
        variables |= {"PROXY_GRPC": proxy.grpc, "PROXY_HTTP": proxy.http, "PROXY_METRICS": metrics}
        for i, replica in enumerate(cls.replicas):
            variables |= {f"REPLICA_{i}_GRPC": replica.grpc, f"REPLICA_{i}_HTTP": replica.http}
        cls.start(*HAPROXY, "-db", variables=variables)
        wait_until("HAProxy serves", lambda: "haproxy_server_status" in fetch(f"{metrics}/metrics"))
        return proxy

    def test_maps_are_spread_and_found_by_both_ports_of_every_proxy(self) -> None:
        other = self.start_proxy()
        for name in (f"level-{i}" for i in range(12)):
            run(KEIRO, f"--server={self.proxy.grpc}", "map", "load", name, VILLAGE)
            for proxy in self.proxy, other:
                run(KEIRO, f"--server={proxy.grpc}", "map", "show", name)
                call(proxy.http, "MapService/GetMap", {"name": name}, f"-Hkeiro-map: {name}")
        for replica in self.replicas:
            self.assertIn("level-", run(KEIRO, f"--server={replica.grpc}", "map", "list"))

    def test_calls_that_name_no_map_keep_their_sessions(self) -> None:
        call(self.proxy.http, "MapService/CreateMap", {"name": "lane", "rows": ["....."]})
        group = call(self.proxy.http, "SessionService/OpenGroup", {"map": "lane"})["group"]
        for unit in range(1, 4):
            tick = {"group": group, "opens": [{"id": unit, "start": {}, "goal": {"x": unit}}]}
            [session] = call(self.proxy.http, "SessionService/Tick", tick)["sessions"]
            self.assertEqual(session["path"]["cost"], unit)

    def test_both_ports_serve_tls_when_given_a_certificate(self) -> None:
        cert, key, both = (self.folder / name for name in ("cert", "key", "both"))
        run("openssl", "req", "-x509", "-nodes", "-newkey", "ec", "-pkeyopt",
            "ec_paramgen_curve:P-256", "-subj", "/CN=keiro", "-addext",
            "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key)
        both.write_text(cert.read_text() + key.read_text())
        proxy = self.start_proxy(PROXY_CERT=str(both))
        run(KEIRO, f"--server={proxy.grpc}", f"--tls-ca={cert}", "map", "load", "vault", VILLAGE)
        vault = call(f"https://{proxy.http}", "MapService/GetMap", {"name": "vault"},
                     "-Hkeiro-map: vault", "--cacert", str(cert))
        self.assertEqual(vault["map"]["name"], "vault")
