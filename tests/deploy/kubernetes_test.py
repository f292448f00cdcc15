"""That the manifests, as kustomize builds them, agree with each other. No cluster is asked."""

import re
from typing import Any

import yaml  # type: ignore[import]

from sandbox import DEPLOY, HAPROXY, Sandbox, run, unknown_variables


def pod_of(workload: Any) -> Any:
    return workload["template"]["spec"]


def container_of(workload: Any) -> Any:
    [container] = pod_of(workload)["containers"]
    return container


def variables_of(workload: Any) -> dict[str, str]:
    """A container's environment as Kubernetes expands it, with "games" for what it looks up."""
    variables: dict[str, str] = {}
    for entry in container_of(workload)["env"]:
        variables[entry["name"]] = re.sub(r"\$\((\w+)\)", lambda name: variables[name[1]],
                                          entry.get("value", "games"))
    return variables


class KubernetesTest(Sandbox):
    objects: dict[tuple[str, str], Any]
    replicas: Any
    proxies: Any

    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        # Some builds of kubectl ask a cluster for its version first. No one answers at this one.
        built = run("kubectl", "kustomize", DEPLOY, f"--server=http://{cls.free_address()}")
        cls.objects = {(manifest["kind"], manifest["metadata"]["name"]): manifest
                       for manifest in yaml.safe_load_all(built)}
        cls.replicas = cls.objects["StatefulSet", "keiro"]["spec"]
        cls.proxies = cls.objects["Deployment", "keiro-proxy"]["spec"]

    def test_services_and_budgets_select_their_pods(self) -> None:
        for workload, service, budget in [(self.replicas, "keiro-replicas", "keiro"),
                                          (self.proxies, "keiro", "keiro-proxy")]:
            labels = workload["template"]["metadata"]["labels"]
            self.assertEqual(self.objects["Service", service]["spec"]["selector"], labels)
            for spec in workload, self.objects["PodDisruptionBudget", budget]["spec"]:
                self.assertEqual(spec["selector"], {"matchLabels": labels})

    def test_pods_are_confined(self) -> None:
        for workload in self.replicas, self.proxies:
            self.assertTrue(pod_of(workload)["securityContext"]["runAsNonRoot"])
            self.assertTrue(container_of(workload)["securityContext"]["readOnlyRootFilesystem"])
            self.assertIn("memory", container_of(workload)["resources"]["limits"])

    def test_a_replica_has_time_to_drain(self) -> None:
        drain = int(variables_of(self.replicas)["KEIRO_DRAIN_SECONDS"])
        self.assertGreater(drain, 1)  # The proxies notice in a second.
        self.assertGreater(pod_of(self.replicas)["terminationGracePeriodSeconds"], 2 * drain)

    def test_the_server_reads_each_variable(self) -> None:
        self.assertEqual(unknown_variables(variables_of(self.replicas)), set())

    def test_the_proxies_are_given_each_replica(self) -> None:
        domain = f"{self.replicas['serviceName']}.games.svc.cluster.local"
        expected = {f"REPLICA_{i}_{port['name'].upper()}":
                    f"keiro-{i}.{domain}:{port['containerPort']}"
                    for i in range(self.replicas["replicas"])
                    for port in container_of(self.replicas)["ports"]}
        variables = variables_of(self.proxies)
        self.assertLessEqual(expected.items(), variables.items())

        [volume] = pod_of(self.proxies)["volumes"]
        config = self.objects["ConfigMap", volume["configMap"]["name"]]["data"]["haproxy.cfg"]
        self.assertEqual(set(re.findall(r"REPLICA_\d+_\w+", config)), set(expected))
        run(*HAPROXY, "-c", variables=variables)
