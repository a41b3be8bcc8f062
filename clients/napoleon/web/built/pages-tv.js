import{inTurn as Te}from"./main.js";import{html as G,render as Ce}from"./main.js";import{complain as Re}from"./main.js";import{connection as Pe}from"./main.js";import{get as Ee}from"./main.js";import{playerName as Ne}from"./main.js";import{Board as ie}from"./board.js";import{Feed as le}from"./board.js";import{every as j}from"./main.js";import{duration as me,STATUS as pe}from"./main.js";import{dotted as de,html as v,render as fe,when as ve}from"./main.js";import{complain as A,guarded as he}from"./main.js";import{connection as R}from"./main.js";import{getVariants as we}from"./main.js";import{followNames as ue}from"./main.js";import{cheerCounts as $e}from"./board.js";import{figures as ye,playerName as D,progress as ge}from"./main.js";import{count as oe,duration as te}from"./main.js";import{html as S,nothing as ae}from"./main.js";import{connection as M}from"./main.js";import{byBestPoint as re,playerName as ne,progress as se}from"./main.js";var ce=10;function x(r,a,o){let n=({race:t})=>t.id===r&&a({entries:re(t.entrants),closed:t.status==="finished",race:t});return M.follow("race",{race:r},n,o)}function T(r,a,o){let n=({daily:t})=>a({entries:t.standings,closed:t.closed,daily:t});return M.follow("daily",r,n,o)}function C({entries:r,daily:a},o,n){let t=(p,e)=>S`<span class="tag won"
      ><span>Won in</span> ${a?oe(p??0,"move"):te(e??0)}</span
    >`,m=({rank:p,player:e,game:s,status:f,home:i,moves:d,ms:h})=>S`<li class=${s&&s===n?"marked":ae}>
      <span class="place">${p??"–"}</span>
      <span class="name">${ne(e)}</span>
      ${f==="won"?t(d,h):f&&se(i??0,o)}
    </li>`;return S`<ol class="leaders" aria-label="Standings">
    ${r.slice(0,ce).map(m)}
  </ol>`}var be=600,Se=10,xe=5e3,B=(r,a,o)=>v`<div class="screen-head">
    <div>
      <h1>${r}</h1>
      <p>${a}</p>
    </div>
    ${o}
  </div>`;async function P(r,a,o,{showing:n,cheers:t,changed:m}={}){let[p,e]=await Promise.all([we(),le.open(a,o)]);o.throwIfAborted();let s=p[e.view.variant],f=new ie(s,o),i=t?$e(a,o):null,[d,h]=[n?n.replay:!e.live&&!e.view.veiled,performance.now()],u=n?.step_ms??be,w;function c(){if(!d)return e.latest;let l=Math.floor((performance.now()-h)/u);return e.frames[n?l:l%(e.frames.length+Se)]??e.latest}function $(){let[{view:l},I]=[e,c()],{home:V,moves:K,at:z,outcome:L}=I.event,b=e.live&&!d;l.veiled||f.show(I);let J=v`<span class="badge ${b?"on-air":""}"
      >${d?"Replay":b?"Live":"Ended"}</span
    >`,Q=ye([["Time",me((b?R.now():z)-l.started_at)],["Moves",v`<span id="moves">${K}</span>`],["Home",v`<span id="home">${V}<small>/${s.cards}</small></span>`]]),y=l.seats.slice(1),X=y.length>1?`${y.length} partners`:y.map(ee=>D(ee)),Y=[s.name,l.mode!=="casual"&&l.mode,y.length>0&&v`with ${X}`],Z=()=>v`<div class="veil">
        <h2>The cards are veiled</h2>
        ${ge(V,s.cards)}
      </div>`;fe(v`<div class="screen" data-game=${a}>
        ${B(D(l.player),[J,de(Y)],Q)}
        <div class="felt">
          ${l.veiled?Z():f.element}${i}
          <div class="finish" role="status">${L&&v`<p>${pe[L]}</p>`}</div>
        </div>
        ${ve(w?.entries.length,()=>w&&C(w,s.cards,a))}
      </div>`,r)}let O=ue(()=>[e.view.player,...e.view.seats],$,o);e.on("change",()=>($(),O(),m?.(e)),o),j(d?u/2:500,$,o),m?.(e);let{race:N,date:U,player:W,closes_at:k}=e.view,_=l=>(w=l,$());N?x(N,_,o).catch(A):U&&T({variant:s.id,date:U,bots:W.bot},_,o).catch(A);let F=he(()=>e.load()),q=()=>w?.closed||R.now()>(k??1/0);j(xe,()=>e.view.veiled&&q()&&R.online&&F(),o)}async function E(r,a,o,n){let t=new URLSearchParams(location.search).get("variant")||void 0,m=a&&await Ee(`players/${encodeURIComponent(a)}?limit=1`,o),p=G`<div class="screen">
    <div class="felt">
      <div class="veil">
        <h1>${m?G`Waiting for ${Ne(m)}`:"Nothing is on just now"}</h1>
        <p>The next game that you may watch will appear here.</p>
      </div>
    </div>
  </div>`,e,s=Te(o);function f(i){if(e?.game===i.game&&!i.replay&&!e.replay)return;e=i;let d=s();n.changed?.(null),i.game?P(r,i.game,d,{...n,showing:i}).catch(Re):Ce(p,r)}await Pe.follow("tv",{variant:t,player:a},f,o)}import{cheerBar as Ue}from"./board.js";import{fullUrl as _e}from"./main.js";import{copy as Ie}from"./main.js";import{h as H}from"./main.js";import{button as Ve,html as Le,link as g,namedChoices as Me,render as je,select as Ae,when as De}from"./main.js";import{navigate as Be,remember as Ge,setTitle as He}from"./main.js";import{loadStyle as Oe}from"./main.js";import{getVariants as We}from"./main.js";async function ke({root:r,path:a,signal:o}){He("TV");let[n]=await Promise.all([We(),Oe("tv")]),t=a[1],m=new URLSearchParams(location.search).get("variant")??"",p=c=>`/tv${t?`/${encodeURIComponent(t)}`:""}${c&&`?variant=${encodeURIComponent(c)}`}`,[e,s]=[H("div"),H("div","tv-bar")],f=Me(Object.values(n)),i=Ae("variant",[["","All games"],...f],m,c=>{Be(p(c)),Ge({choosing:!0})}),d=`<iframe src="${_e(`/embed${p(m)}`)}" title="Napoleon TV" width="960" height="600"></iframe>`,h=null;function u(){let c=h;je(Le`${c&&Ue(c,u)}
        <div class="actions">
          <label class="field"><span class="unseen">Variant</span>${i}</label>
          ${De(c,()=>g(`/game/${c?.id}`,"Open game"))}
          ${t?g("/tv","All players"):c&&g(`/tv/${c.view.player.id}`,"Follow player")}
          ${g(`/projector${p(m)}`,"Projector")}
          ${Ve("Embed",()=>Ie(d,"embed code"))}
        </div>`,s)}await E(e,t,o,{cheers:!0,changed:c=>(h=c,u())}),r.className="tv",r.append(e,s),history.state?.choosing&&s.querySelector("select")?.focus()}export{B as banner,T as followDaily,x as followRace,C as leaders,ke as show,E as showChannel,P as showGame};
