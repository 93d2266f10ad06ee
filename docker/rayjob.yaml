# An example for KubeRay. Its fields were checked against KubeRay's documentation; it has NOT been run.
# It needs the image of docs/cluster.md, and a claim named `mutagraph` for a volume that is not NFS.
apiVersion: ray.io/v1
kind: RayJob
metadata:
  name: mutagraph
spec:
  entrypoint: mutagraph fuzz --address auto --workers 64 --time 8h --db /data/mutagraph.db
  shutdownAfterJobFinishes: true
  rayClusterSpec:
    rayVersion: "2.61.0"
    enableInTreeAutoscaling: true
    authOptions: {mode: token}
    headGroupSpec:
      rayStartParams: {num-cpus: "0"}  # the driver runs here, and no worker
      template:
        spec:
          securityContext: {fsGroup: 1000}
          containers:
            - name: head
              image: &image registry.example/mutagraph-kuberay
              env: &quiet
                - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
                - {name: ORT_DISABLE_TELEMETRY, value: "1"}
              resources:
                limits: {cpu: "2", memory: 6Gi}
              volumeMounts:
                - {name: data, mountPath: /data}
          volumes:
            - name: data
              persistentVolumeClaim: {claimName: mutagraph}
    workerGroupSpecs:
      - groupName: workers
        replicas: 0
        minReplicas: 0
        maxReplicas: 16
        rayStartParams: {}
        template:
          spec:
            containers:
              - name: worker
                image: *image
                env: *quiet
                resources:
                  limits: {cpu: "4", memory: 8Gi}
