export { default as FIRST_EXAMPLE } from '../../../content/examples/sidecar-order.yaml?raw';
