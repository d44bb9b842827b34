// Outline icons on dsh's 16-pixel grid.

const Icon = ({ path }: { path: string }) => (
  <svg
    width="14"
    height="14"
    viewBox="0 0 16 16"
    fill="none"
    stroke="currentColor"
    strokeWidth="1.1"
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

export const CountIcon = () => <Icon path="M6.5 2 5 14M11 2 9.5 14M2.5 5.5H14M2 10.5h11.5" />
export const OutlineIcon = () => <Icon path="M2 3h12M3 3v10h3M3 8h3M8.5 8H14M8.5 13H14" />
export const TextIcon = () => <Icon path="M2 3h6M2 6.5h12M2 10h12M2 13.5h8" />
export const SplitIcon = () => <Icon path="M3 5.5V2h10v3.5M3 10.5V14h10v-3.5M1.5 8h2M7 8h2M12.5 8h2" />
export const SectionsIcon = () => <Icon path="M2.5 2.5h11v4h-11ZM2.5 9.5h11v4h-11Z" />
export const BudgetIcon = () => <Icon path="M2.5 2v12M5 4h9M5 8h6M5 12h3" />
export const FindIcon = () => <Icon path="M7 12A5 5 0 1 0 7 2a5 5 0 0 0 0 10ZM10.6 10.6 14 14" />
