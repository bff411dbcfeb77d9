export { triage as feature } from '../triage';
