# HAProxy, and the Service that games call: keiro:7410 for gRPC and keiro:7411 for HTTP.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: keiro-proxy
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: keiro-proxy}
  template:
    metadata:
      labels: {app.kubernetes.io/name: keiro-proxy}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 20  # The preStop hook, and then hard-stop-after.
      securityContext:
        runAsNonRoot: true
        runAsUser: 99
        runAsGroup: 99
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: keiro-proxy}
      containers:
        - name: haproxy
          image: haproxy:2.6.22
          env:
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - {name: DOMAIN, value: keiro-replicas.$(NAMESPACE).svc.cluster.local}
            - {name: PROXY_GRPC, value: "0.0.0.0:7410"}
            - {name: PROXY_HTTP, value: "0.0.0.0:7411"}
            - {name: PROXY_METRICS, value: "0.0.0.0:8405"}
            - {name: REPLICA_0_GRPC, value: "keiro-0.$(DOMAIN):7410"}
            - {name: REPLICA_0_HTTP, value: "keiro-0.$(DOMAIN):7411"}
            - {name: REPLICA_1_GRPC, value: "keiro-1.$(DOMAIN):7410"}
            - {name: REPLICA_1_HTTP, value: "keiro-1.$(DOMAIN):7411"}
            - {name: REPLICA_2_GRPC, value: "keiro-2.$(DOMAIN):7410"}
            - {name: REPLICA_2_HTTP, value: "keiro-2.$(DOMAIN):7411"}
          ports:
            - {name: grpc, containerPort: 7410}
            - {name: http, containerPort: 7411}
            - {name: metrics, containerPort: 8405}
          # This passes through to a replica, so a proxy that has found none gets no calls.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          livenessProbe:
            tcpSocket: {port: metrics}
            timeoutSeconds: 2
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}  # Until the Service sends no more connections.
          resources:
            requests: {cpu: "1", memory: 512Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: config, mountPath: /usr/local/etc/haproxy, readOnly: true}
      volumes:
        - name: config
          configMap: {name: keiro-proxy}
---
apiVersion: v1
kind: Service
metadata:
  name: keiro
spec:
  selector: {app.kubernetes.io/name: keiro-proxy}
  ports:
    - {name: grpc, port: 7410, targetPort: grpc}
    - {name: http, port: 7411, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: keiro-proxy
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: keiro-proxy}
