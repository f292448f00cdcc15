# Three replicas behind two proxies. It needs your PostgreSQL, your copy of the image, and a Secret:
#
#   kubectl create secret generic keiro --from-file=tokens --from-file=store
#   kubectl apply -k deploy
#
# It lies here, not in kubernetes/, because kustomize reads no file above its own folder.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - kubernetes/replicas.yaml
  - kubernetes/proxy.yaml

configMapGenerator:
  - name: keiro-proxy
    files: [haproxy.cfg]

images:
  - name: keiro
    newName: registry.example/keiro
    newTag: 0.1.0
