// Outline icons on dsh's 16-pixel grid.

const Icon = ({ path }: { path: string }) => (
  <svg
    width="14"
    height="14"
    viewBox="0 0 16 16"
    fill="none"
    stroke="currentColor"
    strokeWidth="1.3"
    strokeLinecap="round"
    strokeLinejoin="round"
    aria-hidden="true"
  >
    <path d={path} />
  </svg>
)

export const ThoughtIcon = () => (
  <Icon path="M5 10.5a3 3 0 0 1-.6-5.94 3.6 3.6 0 0 1 6.9-.5A3.25 3.25 0 0 1 11.25 10.5ZM4.7 13h.6M2 14.7h.01" />
)
export const ChevronIcon = () => <Icon path="m6 3.5 4.5 4.5L6 12.5" />
export const JumpIcon = () => <Icon path="m4.5 11.5 7-7M6 4.5h5.5V10" />
