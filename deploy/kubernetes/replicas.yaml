# The replicas keep nothing on disk. They are a StatefulSet for the sake of its fixed names, by
# which every proxy sends a map to the same one.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: keiro
spec:
  replicas: 3  # As many as haproxy.cfg and proxy.yaml name.
  serviceName: keiro-replicas
  podManagementPolicy: Parallel
  minReadySeconds: 10  # The proxies find a new pod's address before the next one stops.
  selector:
    matchLabels: {app.kubernetes.io/name: keiro}
  template:
    metadata:
      labels: {app.kubernetes.io/name: keiro}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false  # They would be KEIRO_ variables, as the server's flags are.
      terminationGracePeriodSeconds: 20  # The drain, and then time for calls to finish.
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: keiro}
      containers:
        - name: keiro
          image: keiro
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: KEIRO_STORE
              valueFrom:
                secretKeyRef: {name: keiro, key: store}
            - {name: KEIRO_TOKEN_FILE, value: /secrets/tokens}
            - {name: KEIRO_CORES, value: "2"}  # As many as it asks for.
            - {name: KEIRO_DRAIN_SECONDS, value: "5"}
            - name: KEIRO_ALLOW_HOST
              value: keiro,keiro.$(NAMESPACE),keiro.$(NAMESPACE).svc,keiro.$(NAMESPACE).svc.cluster.local
          ports:
            - {name: grpc, containerPort: 7410}
            - {name: http, containerPort: 7411}
          # /healthz fails while the store does, which a restart would not mend.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            tcpSocket: {port: http}
            timeoutSeconds: 2
          startupProbe:
            tcpSocket: {port: http}
            periodSeconds: 2
            failureThreshold: 150
          # The memory budget follows the limit. A limit on CPU would stall queries in bursts.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tokens, mountPath: /secrets, readOnly: true}
      volumes:
        - name: tokens
          secret:
            secretName: keiro
            items: [{key: tokens, path: tokens}]
---
# Gives each replica its name, ready or not: the proxies' own checks are quicker than DNS.
apiVersion: v1
kind: Service
metadata:
  name: keiro-replicas
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: keiro}
  ports:
    - {name: grpc, port: 7410, targetPort: grpc}
    - {name: http, port: 7411, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: keiro
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: keiro}
---
# Only the proxies and Prometheus reach a replica.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: keiro
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: keiro}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/name: keiro-proxy}
      ports: [{port: 7410}, {port: 7411}]
    - from:
        - namespaceSelector: {}
          podSelector:
            matchLabels: {app.kubernetes.io/name: prometheus}
      ports: [{port: 7411}]
